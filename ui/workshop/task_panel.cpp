#include "ui/workshop/task_panel.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

#include "ui/style/language.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace locklab::ui {
namespace {

QString callsOn(std::optional<Server> server) {
  QString calls =
      "lock.key  .id  .worker  .ttl\n  .retry  .mode  .permits\n  .deadline  .expiry\n\n";
  if (server != Server::ZooKeeper) calls += "redis.call(WORD, …)\nredis.subscribe(CHANNEL)\n\n";
  if (server != Server::Redis) {
    calls +=
        "zk.create(PATH, DATA,\n  {ephemeral=, sequential=})\nzk.get(PATH, {watch=})\n"
        "zk.exists(PATH, {watch=})\nzk.children(PATH, {watch=})\nzk.set(PATH, DATA, VERSION)\n"
        "zk.delete(PATH, VERSION)\nzk.session()\n\n";
  }
  return calls + "wait(MS)  sleep(MS)  now()\nevery(MS, FUNCTION)\nlost()  print(…)";
}

}  // namespace

TaskPanel::TaskPanel(Draft& draft)
    : draft_(draft),
      choice_(makeChoice("exercises", tr("The exercise that is being done"))),
      task_(makeLabel("")),
      hints_(makeLabel("")),
      nextHint_(makeButton("", "hint", "link")),
      calls_(makeLabel("")) {
  choice_->setMaxVisibleItems(25);
  choice_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  task_->setObjectName("task");
  hints_->setObjectName("hints");
  calls_->setFont(mono(12));
  auto* page = new QWidget;
  auto* texts = new QVBoxLayout{page};
  texts->setContentsMargins(0, 6, 0, 0);
  texts->setSpacing(12);
  for (QLabel* label : {task_, hints_}) {
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    texts->addWidget(label);
  }
  texts->addWidget(nextHint_);
  texts->addStretch();
  texts->addWidget(calls_);
  auto* scroller = new QScrollArea;
  scroller->setWidget(page);
  scroller->setWidgetResizable(true);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller->setFocusPolicy(Qt::NoFocus);
  auto* column = new QVBoxLayout{this};
  column->setContentsMargins({});
  column->addWidget(choice_);
  column->addWidget(scroller, 1);
  connect(choice_, &QComboBox::activated, this, [this](int index) {
    const auto place = static_cast<std::size_t>(index) - 1;
    if (index == 0 || place < exercises_.all.size())
      emit chosen(index == 0 ? nullptr : &exercises_.all[place]);
    // The user may yet decide to keep what is in the editor.
    refresh();
  });
  connect(nextHint_, &QPushButton::clicked, this, [this] {
    ++draft_.hintsShown;
    refresh();
  });
}

void TaskPanel::showEvent(QShowEvent* /*event*/) {
  exercises_ = Exercises::read();
  refresh();
}

void TaskPanel::refresh() {
  const std::optional<Exercise>& exercise = draft_.exercise;
  choice_->clear();
  choice_->addItem(tr("No exercise: a lock of your own"));
  for (const Exercise& each : exercises_.all) {
    choice_->addItem(QString{"%1. %2"}.arg(choice_->count()).arg(say(each.title)));
    if (exercise && exercise->name == each.name) choice_->setCurrentIndex(choice_->count() - 1);
  }
  if (exercise && choice_->currentIndex() == 0) {
    choice_->addItem(say(exercise->title));
    choice_->setCurrentIndex(choice_->count() - 1);
  }
  const QString own =
      tr("Write acquire and release, and press Run. The workers use your lock in the lab's "
         "scenario.\nA call that fails returns nil and the reason.");
  task_->setText(
      (exercise ? say(exercise->task) : (QStringList{own} + exercises_.problems).join('\n'))
          .replace('\n', "\n\n"));
  QStringList hints;
  const std::size_t count = exercise ? exercise->hints.size() : 0;
  for (std::size_t i = 0; i < std::min(draft_.hintsShown, count); ++i)
    hints << tr("Hint %1: %2").arg(i + 1).arg(say(exercise->hints[i]));
  hints_->setText(hints.join("\n\n"));
  hints_->setVisible(!hints.isEmpty());
  nextHint_->setText(tr("Show hint %1 of %2").arg(draft_.hintsShown + 1).arg(count));
  nextHint_->setVisible(draft_.hintsShown < count);
  calls_->setText(draft_.isAScript() ? callsOn(exercise ? exercise->server : std::nullopt) : "");
}

}  // namespace locklab::ui
