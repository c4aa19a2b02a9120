#include "ui/lesson/lesson_list.h"

#include <QDir>
#include <QLabel>
#include <QVBoxLayout>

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
    if (const std::size_t row = list_->row(item); row < library_.lessons.size())
      emit chosen(library_.lessons[row]);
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
  for (const QString& problem : library_.problems)
    (new QListWidgetItem{problem, list_})->setForeground(theme().bad);
  list_->setCurrentRow(row);
}

}  // namespace locklab::ui
