#pragma once

#include <QListWidget>

#include "ui/lesson/library.h"

class QLabel;

namespace locklab::ui {

/// The lessons, by their questions, and the puzzles. It reads the user's folder each time it is
/// shown.
class LessonList : public QWidget {
  Q_OBJECT
 public:
  LessonList();

 signals:
  void chosen(const locklab::Lesson& lesson);
  void puzzleChosen(int index);

 private:
  void showEvent(QShowEvent* event) override;

  Library library_;
  QListWidget* list_;
  QLabel* foot_;
};

}  // namespace locklab::ui
