#pragma once

#include <QWidget>

#include "ui/workshop/draft.h"
#include "ui/workshop/exercises.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace locklab::ui {

/// Lets the user choose an exercise, and shows its task and hints. With none it shows what a script
/// can call.
class TaskPanel : public QWidget {
  Q_OBJECT

 public:
  explicit TaskPanel(Draft& draft);

  void refresh();

 signals:
  /// Null for none.
  void chosen(const locklab::Exercise* exercise);

 private:
  void showEvent(QShowEvent* event) override;

  Draft& draft_;
  Exercises exercises_;
  QComboBox* choice_;
  QLabel* task_;
  QLabel* hints_;
  QPushButton* nextHint_;
  QLabel* calls_;
};

}  // namespace locklab::ui
