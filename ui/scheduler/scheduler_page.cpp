#include "ui/scheduler/scheduler_page.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include "core/scenario/errors.h"
#include "core/scenario/move.h"
#include "ui/code/code_view.h"
#include "ui/controls/job.h"
#include "ui/controls/notice.h"
#include "ui/messages/message_view.h"
#include "ui/model/puzzles.h"
#include "ui/model/scene_view.h"
#include "ui/scheduler/worker_card.h"
#include "ui/server/server_painter.h"
#include "ui/style/keys.h"
#include "ui/style/language.h"
#include "ui/style/tabs.h"
#include "ui/style/widgets.h"
#include "ui/timeline/timeline_view.h"
#include "ui/verdict/verdict_view.h"

namespace locklab::ui {

SchedulerPage::SchedulerPage(Game& game, const Scenario& labsScenario)
    : game_(game),
      labsScenario_(labsScenario),
      notice_(new Notice),
      puzzles_(makeChoice("puzzles", tr("The puzzle that is being solved"))),
      task_(makeLabel("")),
      advice_(makeLabel("", "verdict")),
      tally_(makeLabel("", "caption")),
      undo_(makeButton(tr("Undo"), "undo")),
      hint_(makeButton(tr("Hint"), "hintMove")),
      wait_(makeButton(WorkerCard::labelOf(Move::Type::Wait), "passTime")),
      letRun_(makeButton(tr("Let them run"), "letRun")) {
  setObjectName("scheduler");
  setFocusPolicy(Qt::ClickFocus);
  auto* columns = new QHBoxLayout;
  columns->setContentsMargins(10, 10, 10, 10);
  columns->setSpacing(10);
  auto* page = new QVBoxLayout{this};
  page->setContentsMargins({});
  page->setSpacing(0);
  page->addWidget(makeToolbar());
  page->addLayout(columns, 1);
  columns->addWidget(makeSide());
  columns->addLayout(makeViews(), 1);
  addMoveKeys();
  connect(&game_, &Game::changed, this, &SchedulerPage::refresh);
  refresh();
  if (game_.isOpen()) game_.stage.show(game_.stage.sharedRecord());
}

QWidget* SchedulerPage::makeToolbar() {
  QPushButton* back = makeButton(tr("◀ Lab"), "leaveScheduler");
  QPushButton* again = makeButton(tr("Start again"), "restart");
  QPushButton* live = makeButton(tr("▶ Play this on real servers"), "playLive", "primary");
  explain(back, tr("Go back to the lab"), Qt::Key_Escape);
  explain(undo_, tr("Take the last move back"), Qt::Key_Backspace);
  explain(again, tr("Take all moves back"), Qt::Key_Home);
  explain(hint_, tr("Search for the next move"), Qt::Key_H);
  explain(wait_, tr("Let time pass, once nothing else can move"), Qt::Key_T);
  explain(letRun_, tr("Let the workers run on by themselves"), Qt::Key_End);
  explain(live, tr("Follow these moves on real servers"), Qt::Key_F5);
  const auto on = [this](QPushButton* button, void (Game::*action)()) {
    connect(button, &QPushButton::clicked, this, [=, this] {
      attempt([&] {
        if (game_.isOpen()) (game_.*action)();
      });
    });
  };
  on(undo_, &Game::undo);
  on(again, &Game::restart);
  on(letRun_, &Game::letRun);
  connect(back, &QPushButton::clicked, this, &SchedulerPage::left);
  connect(hint_, &QPushButton::clicked, this, &SchedulerPage::hint);
  connect(wait_, &QPushButton::clicked, this, [this] { makeMove(Move::Type::Wait, {}); });
  connect(live, &QPushButton::clicked, this, [this] {
    Scenario scenario = game_.scenario();
    if (game_.puzzle() != nullptr) scenario.title = say(game_.puzzle()->title).toStdString();
    emit liveRunWanted(scenario);
  });
  return makeToolbarOf({back, undo_, again, hint_, wait_, letRun_, nullptr, live});
}

QWidget* SchedulerPage::makeSide() {
  puzzles_->addItem(tr("No puzzle: the lab's scenario"));
  for (const Puzzle& puzzle : builtInPuzzles())
    puzzles_->addItem(QString{"%1. %2"}.arg(puzzles_->count()).arg(say(puzzle.title)));
  puzzles_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  connect(puzzles_, &QComboBox::activated, this, [this](int index) { open(index - 1); });
  task_->setObjectName("puzzleTask");
  advice_->setObjectName("advice");
  tally_->setObjectName("tally");
  auto* texts = new QWidget;
  auto* lines = new QVBoxLayout{texts};
  lines->setContentsMargins({});
  lines->addWidget(puzzles_);
  lines->addWidget(task_);
  lines->addWidget(tally_);
  for (QLabel* label : {task_, advice_, tally_}) label->setWordWrap(true);
  auto* side = new QWidget;
  auto* column = new QVBoxLayout{side};
  column->setContentsMargins({});
  column->addWidget(new Card{tr("You are the scheduler"), texts});
  for (std::size_t i = 0; i < mostMovedWorkers; ++i) {
    column->addWidget(cards_.emplace_back(new WorkerCard{game_, workerAt(i)}));
    connect(cards_.back(), &WorkerCard::moveWanted, this, &SchedulerPage::makeMove);
  }
  // Below the cards, so that it does not move their buttons as it comes and goes.
  advice_->setContentsMargins(12, 6, 12, 0);
  column->addWidget(advice_);
  column->addStretch(1);
  auto* scroller = new QScrollArea;
  scroller->setObjectName("workerCards");
  scroller->setWidget(side);
  scroller->setWidgetResizable(true);
  scroller->setFixedWidth(350);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller->setFocusPolicy(Qt::NoFocus);
  return scroller;
}

QLayout* SchedulerPage::makeViews() {
  Stage& stage = game_.stage;
  auto* views = new Tabs;
  views->add(tr("Messages"), "gameMessagesTab", new MessageView{stage});
  views->add(tr("Who holds the lock"), "gameTimelineTab", new TimelineView{stage, game_.viewport});
  addKey(views, {Qt::Key_M}, tr("Switch between the timeline and the other large views"),
         [views] { views->turnToNext(); });
  auto* server = new Card{tr("Server"), new SceneView{stage, "server", paintServer}};
  connect(&stage, &Stage::replaced, server,
          [server, &stage] { server->setHeading(serverHeading(stage.record().header())); });
  auto* right = new QVBoxLayout;
  right->addWidget(new Card{tr("Code"), new CodeView{stage}}, 3);
  right->addWidget(server, 2);
  auto* both = new QHBoxLayout;
  both->addWidget(views, 3);
  both->addLayout(right, 2);
  auto* all = new QVBoxLayout;
  all->addWidget(notice_);
  all->addWidget(new VerdictView{stage});
  all->addLayout(both, 1);
  return all;
}

void SchedulerPage::addMoveKeys() {
  using enum Move::Type;
  for (std::size_t i = 0; i < mostMovedWorkers; ++i)
    addKey(cards_[static_cast<qsizetype>(i)], {static_cast<Qt::Key>(Qt::Key_1 + i)},
           tr("Move worker %1").arg(i + 1), [this, i] { makeMove(Go, workerAt(i)); });
  const auto step = [this](std::int32_t by) {
    const std::int32_t count = game_.search().scenario.workerCount;
    choose(workerAt((number(chosen_) - 1 + by + count) % count));
  };
  addKey(this, {Qt::Key_Up}, tr("Choose the worker above"), [step] { step(-1); });
  addKey(this, {Qt::Key_Down}, tr("Choose the worker below"), [step] { step(1); });
  for (const auto& [type, key] : {std::pair{LoseRequest, Qt::Key_Q},
                                  {LoseReply, Qt::Key_R},
                                  {Kill, Qt::Key_K},
                                  {Expire, Qt::Key_E},
                                  {GiveUp, Qt::Key_G}})
    addKey(this, {key}, tr("For the chosen worker: %1").arg(WorkerCard::labelOf(type)),
           [this, type] { makeMove(type, chosen_); });
}

void SchedulerPage::open(int puzzle) {
  attempt(
      [&] { puzzle < 0 ? game_.open(labsScenario_) : game_.open(builtInPuzzles().at(puzzle)); });
  // The notice says why the lab's scenario would not do.
  if (!game_.isOpen()) game_.open(builtInPuzzles().front());
  choose(workerAt(0));
  refresh();
  setFocus();
}

void SchedulerPage::attempt(const std::function<void()>& action) {
  try {
    action();
    notice_->hide();
  } catch (const InputError& error) {
    notice_->tell(error.what());
  }
}

void SchedulerPage::makeMove(Move::Type type, WorkerId worker) {
  if (worker != WorkerId::None) choose(worker);
  // A button that goes would hand the focus, and the next key, to another worker's.
  setFocus();
  if (const std::optional<Move> move = game_.choice(type, worker))
    attempt([&] { game_.make(*move); });
}

void SchedulerPage::choose(WorkerId worker) {
  chosen_ = worker;
  for (qsizetype i = 0; i < cards_.size(); ++i) {
    const bool exists = game_.isOpen() && game_.search().scenario.has(workerAt(i));
    cards_[i]->setVisible(exists);
    if (exists) cards_[i]->refresh(workerAt(i) == chosen_);
  }
}

void SchedulerPage::hint() {
  std::optional<Exploration> ahead;
  notice_->tell(runJob(this, tr("Looking for a bug…"),
                       [&](const Progress& progress) { ahead = game_.lookAhead(progress); }));
  if (!ahead) return;
  setLook(advice_, "invalid", !ahead->bug);
  advice_->show();
  if (!ahead->bug)
    return advice_->setText(ahead->coverage->cap == Coverage::Cap::None
                                ? tr("No order breaks the lock from here.")
                                : tr("The search could not try every order from here."));
  const std::span rest = std::span{*ahead->bug->scenario.moves}.subspan(game_.moves().size());
  if (rest.empty() || rest.front().type == Move::Type::Wait)
    return advice_->setText(
        tr("Hint: %1").arg(rest.empty() ? letRun_->text() : WorkerCard::labelOf(Move::Type::Wait)));
  choose(rest.front().worker);
  advice_->setText(tr("Hint for worker %1: %2. Moves to go: %3.")
                       .arg(number(rest.front().worker))
                       .arg(WorkerCard::labelOf(rest.front().type))
                       .arg(rest.size()));
}

void SchedulerPage::refresh() {
  choose(chosen_);
  if (!game_.isOpen()) return;
  const Puzzle* puzzle = game_.puzzle();
  puzzles_->setCurrentIndex(
      puzzle != nullptr ? static_cast<int>(puzzle - builtInPuzzles().data()) + 1 : 0);
  task_->setText(puzzle != nullptr
                     ? say(puzzle->task)
                     : tr("Each worker stands before its next call. Choose who moves, and try to "
                          "break the lock."));
  const bool isSolved = game_.isSolved();
  advice_->setText(isSolved
                       ? tr("✓ You broke it.") + (puzzle != nullptr ? ' ' + say(puzzle->moral) : "")
                       : tr("This order does not break it. Undo, or start again."));
  setLook(advice_, "invalid", !isSolved);
  advice_->setVisible(isSolved || game_.isOver());
  tally_->setText(tr("Moves: %1. Faults left: %2. F1 lists the keys.")
                      .arg(game_.moves().size())
                      .arg(game_.faultsLeft()));
  undo_->setEnabled(game_.canUndo());
  hint_->setEnabled(!isSolved && !game_.isOver());
  letRun_->setEnabled(!game_.isOver());
  wait_->setEnabled(game_.choice(Move::Type::Wait, {}).has_value());
}

}  // namespace locklab::ui
