#pragma once

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;

namespace locklab::ui {

/// Tells of a problem above the views, without blocking them. It is hidden until then.
class Notice : public QFrame {
  Q_OBJECT
 public:
  Notice();
  /// An empty message hides it.
  void tell(const QString& message);
  /// With a button that does something about it.
  void offer(const QString& message, const QString& remedy, std::function<void()> action);

 private:
  QLabel* text_;
  QPushButton* remedy_;
  std::function<void()> action_;
};

}  // namespace locklab::ui
