#include "ui/lesson/lesson_list.h"

#include <QDir>
#include <QLabel>
#include <QVBoxLayout>

#include "ui/model/puzzles.h"
#include "ui/style/language.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace locklab::ui {

LessonList::LessonList() : list_(makeList("lessons")), foot_(makeLabel("", "caption")) {
  list_->setAccessibleName(tr("Lessons"));
  setFocusProxy(list_);
  foot_->setWordWrap(true);
  foot_->setText(tr("Your own lessons go in %1")
                     .arg(Library::userFolder().replace(QDir::homePath() + '/', "~/")));
  auto* column = new QVBoxLayout{this};
  column->setContentsMargins({});
  column->addWidget(list_, 1);
  column->addWidget(foot_);

  const auto choose = [this](QListWidgetItem* item) {
    const std::size_t row = list_->row(item);
    if (row < library_.lessons.size()) {
      emit chosen(library_.lessons[row]);
    } else if (const std::size_t puzzle = row - library_.lessons.size();
               puzzle < builtInPuzzles().size()) {
      emit puzzleChosen(static_cast<int>(puzzle));
    }
  };
  connect(list_, &QListWidget::itemClicked, this, choose);
  connect(list_, &QListWidget::itemActivated, this, choose);
}

void LessonList::showEvent(QShowEvent* /*event*/) {
  const int row = std::max(0, list_->currentRow());
  library_ = Library::read();
  list_->clear();
  for (const Lesson& lesson : library_.lessons)
    list_->addItem(QString{"%1. %2"}.arg(list_->count() + 1).arg(say(lesson.question)));
  for (const Puzzle& puzzle : builtInPuzzles())
    list_->addItem(tr("Puzzle: %1").arg(say(puzzle.title)));
  for (const QString& problem : library_.problems)
    (new QListWidgetItem{problem, list_})->setForeground(theme().bad);
  list_->setCurrentRow(row);
}

}  // namespace locklab::ui
