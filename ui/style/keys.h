#pragma once

#include <QKeySequence>

#include <functional>

class QAction;
class QPushButton;
class QWidget;

namespace locklab::ui {

// Qt's own, which makes "Ctrl+K" of a modifier and a key, would be hidden by core's.
using ::operator|;

/// A key that works while `owner` is shown. The help sheet lists it by its purpose.
QAction* addKey(QWidget* owner, const QList<QKeyCombination>& keys, const QString& purpose,
                const std::function<void()>& action);
/// Gives a button its tooltip, its accessible name and a key that presses it.
QAction* explain(QPushButton* button, const QString& purpose, QKeyCombination key);

/// Opens a sheet of the keys that work in the window as it is now.
void showKeys(QWidget* window);

}  // namespace locklab::ui
