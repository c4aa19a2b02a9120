#include "ui/window/lesson_page.h"

#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QVBoxLayout>

#include <ranges>

#include "core/history/steps.h"
#include "ui/controls/job.h"
#include "ui/lesson/lesson_export.h"
#include "ui/lesson/library.h"
#include "ui/lesson/slide_view.h"
#include "ui/style/keys.h"
#include "ui/style/language.h"
#include "ui/style/widgets.h"
#include "ui/window/fault_menu.h"

namespace locklab::ui {
namespace {

constexpr QPoint menuCorner{20, 20};

}  // namespace

LessonPage::LessonPage(Workbench& bench, QMenu* viewMenu)
    : bench_(bench),
      tour_(bench.tour),
      lessons_(new QMenu{this}),
      notice_(new Notice),
      next_(makeButton("", "next", "primary")),
      toolbar_(makeToolbar(viewMenu)) {
  auto* page = new QVBoxLayout{this};
  page->setContentsMargins({});
  page->setSpacing(0);
  page->addWidget(toolbar_);
  page->addWidget(notice_);
  page->addWidget(new SlideView{tour_, bench.session, bench.stage, bench.viewport}, 1);
  lessons_->setObjectName("lessonMenu");
  addKeys();
  bench.explainFaultsIn(notice_);

  connect(lessons_, &QMenu::aboutToShow, this, &LessonPage::listLessons);
  connect(&tour_, &Tour::finished, this, [this] { openLesson(1); });
  connect(&tour_, &Tour::changed, this, &LessonPage::refresh);
  connect(&tour_, &Tour::changed, notice_, &QWidget::hide);
  connect(&bench.playhead, &Playhead::changed, notice_, &QWidget::hide);
  connect(&bench.playhead, &Playhead::moved, this, &LessonPage::refresh);
  refresh();
}

QWidget* LessonPage::makeToolbar(QMenu* viewMenu) {
  QPushButton* leave = makeButton(tr("◀ Lab"), "leaveLesson");
  QPushButton* lessons = makeButton(tr("Lessons"), "lessonChoice", "menu");
  QPushButton* back = makeButton(tr("Back"), "previous");
  QPushButton* view = makeButton(tr("View"), "lessonView", "menu");
  QPushButton* present = makeButton(tr("Present"), "presentLesson");
  lessons->setMenu(lessons_);
  view->setMenu(viewMenu);
  next_->setFixedWidth(130);
  connect(leave, &QPushButton::clicked, this, &LessonPage::left);
  connect(back, &QPushButton::clicked, &tour_, &Tour::back);
  connect(next_, &QPushButton::clicked, &tour_, &Tour::next);
  connect(present, &QPushButton::clicked, this, &LessonPage::presentingToggled);
  return makeToolbarOf({leave, lessons, bench_.makeEngineChoice(), nullptr, back, next_, nullptr,
                        makeExportButton(), view, present});
}

// They belong to the page, since the toolbar is hidden on a projector.
void LessonPage::addKeys() {
  Session& session = bench_.session;
  addKey(this, {Qt::Key_PageDown, Qt::Key_Right}, tr("Go on: run, step, reveal, explain"),
         [this] { tour_.next(); });
  addKey(this, {Qt::Key_PageUp, Qt::Key_Left}, tr("Go back"), [this] { tour_.back(); });
  for (int choice = 0; choice < 4; ++choice) {
    addKey(this, {static_cast<Qt::Key>(Qt::Key_1 + choice)},
           tr("Predict choice %1").arg(choice + 1), [this, choice] { tour_.predict(choice); });
  }
  addKey(this, {Qt::Key_Space}, tr("Play to the end, or pause"), [this] { tour_.playOrPause(); });
  addKey(this, {Qt::Key_End}, tr("Go to the end"), [&playhead = bench_.playhead] {
    playhead.isLive() ? playhead.follow() : playhead.seek(playhead.end());
  });
  addKey(this, {Qt::Key_V}, tr("Reveal or hide the verdict"), [this] { tour_.toggleVerdict(); });
  addKey(this, {Qt::Key_J}, tr("Jump to a slide, a step or a finding"), [this] { offerJumps(); });
  addKey(this, {Qt::Key_B, Qt::Key_Period}, tr("Blank the screen, or show it again"),
         [this] { tour_.toggleBlank(); });
  addKey(this, {Qt::Key_Z}, tr("Enlarge each panel in turn"), [this] { tour_.enlargeNext(); });
  addKey(this, {Qt::Key_F}, tr("Faults for the server"), [this] { offerFaults({}); });
  addKey(this, {Qt::Key_W}, tr("Faults for one worker"), [this] { offerWorkers(); });
  addKey(this, {Qt::Key_Backspace}, tr("Return from a fork to the lesson's own run"),
         [this] { tour_.returnToOwnRun(); });
  addKey(this, {Qt::Key_F5}, tr("Run again, or stop"), [this] { tour_.runOrStop(); });
  addKey(this, {Qt::Key_S}, tr("Switch between live and simulated"),
         [&session] { session.setSimulates(!session.simulates()); });
  addKey(this, {Qt::Key_L}, tr("Choose a lesson"),
         [this] { lessons_->popup(mapToGlobal(menuCorner)); });
  addKey(this, {Qt::ControlModifier | Qt::Key_PageDown}, tr("Next lesson"),
         [this] { openLesson(1); });
  addKey(this, {Qt::ControlModifier | Qt::Key_PageUp}, tr("Previous lesson"),
         [this] { openLesson(-1); });
  addKey(this, {Qt::Key_Escape}, tr("Leave the projector, or go to the lab with this run"),
         [this] { toolbar_->isHidden() ? emit presentingToggled() : emit left(); });
  bench_.addViewKeys(this);
}

void LessonPage::setPresenting(bool presenting) {
  toolbar_->setHidden(presenting);
  setFocus();
}

QPushButton* LessonPage::makeExportButton() {
  QPushButton* button = makeButton(tr("Export"), "exportLesson", "menu");
  auto* menu = new QMenu{button};
  menu->setObjectName("lessonExportMenu");
  const auto write = [this](const QString& path) {
    const QString error = runJob(window(), tr("Exporting…"), [&](const Progress& progress) {
      exportLesson(*tour_.lesson(), std::bind_front(&Runner::simulateWhole, &bench_.runner), path,
                   progress);
    });
    notice_->tell(error);
  };
  for (const auto& [ending, name] :
       {std::pair{"pdf", tr("Slides (PDF)…")}, {"html", tr("Player for a browser (HTML)…")}})
    menu->addAction(name, this, [this, write, ending] {
      askForNewFile(window(), qs(tour_.lesson()->name), ending, write);
    });
  button->setMenu(menu);
  connect(&tour_, &Tour::changed, button,
          [this, button] { button->setEnabled(tour_.lesson() != nullptr); });
  return button;
}

// A class sees this menu, so it gives only the times of what is to come.
void LessonPage::offerJumps() {
  auto* menu = new QMenu{this};
  menu->setObjectName("jumpMenu");
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const auto offer = [&](const QString& text, auto goal) {
    menu->addAction(menuText(text), this, [this, goal] { tour_.jumpTo(goal); });
  };
  if (tour_.showsRun()) {
    const Document& run = bench_.stage.record();
    for (const auto& [step, time] :
         stopsIn(run.history()) | std::views::enumerate | std::views::drop(1))
      offer(tr("Step %1, at %2").arg(step).arg(qs(momentText(time))), Time{time});
    menu->addSeparator();
    for (const auto& [index, finding] :
         run.findings() | std::views::take(5) | std::views::enumerate)
      offer(tr("Finding %1, at %2").arg(index + 1).arg(qs(momentText(finding.at))), finding.at);
    menu->addSeparator();
  }
  for (std::size_t i = 0; tour_.lesson() != nullptr && i < tour_.stops().size(); ++i) {
    const auto [slide, part] = tour_.stops()[i];
    const std::array names{tr("The question"), tr("Run %1").arg(part + 1), tr("The explanation"),
                           tr("The fix's code"), tr("Side by side")};
    offer(names[std::to_underlying(slide)], i);
  }
  menu->popup(mapToGlobal(menuCorner));
}

void LessonPage::offerWorkers() {
  constexpr std::size_t mostListed = 12;
  auto* menu = new QMenu{this};
  menu->setObjectName("workerMenu");
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const Document& run = bench_.stage.record();
  for (std::size_t i = 0; i < std::min(mostListed, run.timeline().laneCount()); ++i)
    menu->addAction(menuText(run.laneName(workerAt(i))), this,
                    [this, i] { offerFaults(workerAt(i)); });
  menu->popup(mapToGlobal(menuCorner));
}

void LessonPage::offerFaults(WorkerId worker) {
  (new FaultMenu{this, bench_.session, bench_.stage.record(), worker})
      ->popup(mapToGlobal(menuCorner));
}

void LessonPage::listLessons() {
  lessons_->clear();
  for (const Lesson& lesson : Library::read().lessons) {
    const QString label =
        QString{"%1. %2"}.arg(lessons_->actions().size() + 1).arg(say(lesson.question));
    QAction* action =
        lessons_->addAction(menuText(label), this, [this, lesson] { tour_.open(lesson); });
    if (tour_.lesson() != nullptr && tour_.lesson()->name == lesson.name)
      lessons_->setActiveAction(action);
  }
}

void LessonPage::openLesson(int offset) {
  const Library library = Library::read();
  const Lesson* current = tour_.lesson() != nullptr ? library.find(tour_.lesson()->name) : nullptr;
  const std::ptrdiff_t index = current != nullptr ? current - library.lessons.data() + offset : -1;
  if (index >= 0 && index < std::ssize(library.lessons)) return tour_.open(library.lessons[index]);
  lessons_->popup(mapToGlobal(menuCorner));
}

void LessonPage::refresh() {
  const QString name = tour_.nextName();
  next_->setText(name.isEmpty() ? "…" : name);
  next_->setEnabled(!name.isEmpty());
}

}  // namespace locklab::ui
