#include "ui/window/lab_page.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QShortcut>

#include "core/history/steps.h"
#include "ui/form/scenario_form.h"
#include "ui/style/text.h"
#include "ui/style/widgets.h"
#include "ui/window/branches.h"
#include "ui/window/bug_menu.h"
#include "ui/window/export_menu.h"
#include "ui/window/fault_bar.h"
#include "ui/window/fault_menu.h"
#include "ui/window/file_menu.h"
#include "ui/window/kept_runs.h"
#include "ui/window/notice.h"
#include "ui/window/playback_bar.h"
#include "ui/window/run_panels.h"
#include "ui/window/status_line.h"

namespace locklab::ui {

LabPage::LabPage(Runner& runner)
    : session_(runner, stage_),
      form_(new ScenarioForm),
      notice_(new Notice),
      faults_(new FaultBar{session_, stage_, *form_}),
      files_(new FileMenu{this, session_, stage_, *form_}),
      engine_(makeChoice("engine",
                         tr("Real servers, or the simulator, which needs none and can be forked"))),
      export_(makeButton(tr("Export"), "export", "menu")),
      run_(makeButton("", "run", "primary")),
      mode_(makeLabel("")),
      status_(makeLabel("", "caption")) {
  auto* panels = new RunPanels{stage_, viewport_};
  auto* views = new QVBoxLayout;
  views->addWidget(notice_);
  views->addWidget(panels, 1);
  auto* columns = new QHBoxLayout;
  columns->setContentsMargins(10, 10, 10, 0);
  columns->setSpacing(10);
  columns->addWidget(makeSidebar(runner));
  columns->addLayout(views, 1);

  status_->setObjectName("status");
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  status_->setContentsMargins(14, 5, 14, 6);
  auto* page = new QVBoxLayout{this};
  page->setContentsMargins({});
  page->setSpacing(0);
  page->addWidget(makeToolbar());
  page->addLayout(columns, 1);
  page->addWidget(status_);

  connect(run_, &QPushButton::clicked, this, &LabPage::runOrStop);
  connect(form_, &ScenarioForm::changed, this, &LabPage::onFormChanged);
  connect(&session_, &Session::statusChanged, this, &LabPage::onStatusChanged);
  connect(&session_, &Session::failed, notice_, &Notice::tell);
  connect(files_, &FileMenu::reported, notice_, &Notice::tell);
  connect(&stage_, &Stage::changed, this, &LabPage::refreshStatus);
  connect(&stage_, &Stage::replaced, this,
          [this] { viewport_.frame(stage_.record().header().scenario); });
  connect(panels, &RunPanels::faultMenuRequested, this, [this](WorkerId worker, QPoint at) {
    (new FaultMenu{this, session_, stage_.record(), worker})->popup(at);
  });
  new QShortcut{Qt::Key_Home, this, this, [this] { playhead_.seek({}); }};
  new QShortcut{QKeySequence{Qt::SHIFT | Qt::Key_Right}, this, this,
                [this] { session_.stepForward(eventAfter); }};
  new QShortcut{
      QKeySequence{Qt::SHIFT | Qt::Key_Left}, this, this, [this] {
        playhead_.seek(eventBefore(stage_.record().history(), playhead_.time()).value_or(Time{}));
      }};
}

// The views refer to members, which would otherwise go first.
LabPage::~LabPage() {
  qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* LabPage::makeToolbar() {
  explain(run_, tr("Run the scenario, or stop it"), Qt::Key_F5);
  run_->setFixedWidth(80);
  mode_->setObjectName("mode");
  mode_->setAlignment(Qt::AlignCenter);
  mode_->setFixedWidth(90);
  auto* playback = new PlaybackBar{
      playhead_, [this](Time from, bool forward) {
        const auto step = (forward ? stepAfter : stepBefore)(stage_.record().history(), from);
        if (forward && !step)
          QTimer::singleShot(0, this, [this] { session_.stepForward(stepAfter); });
        return step;
      }};

  QPushButton* file = makeButton(tr("File"), "file", "menu");
  file->setMenu(files_);
  auto* exports = new ExportMenu{this, session_, stage_, viewport_};
  connect(exports, &ExportMenu::reported, notice_, &Notice::tell);
  export_->setMenu(exports);
  return makeToolbarOf({run_, mode_, faults_, nullptr, playback, nullptr, file, export_});
}

QWidget* LabPage::makeSidebar(Runner& runner) {
  engine_->addItems({tr("Live"), tr("Simulated")});
  auto* bugs = new BugMenu{this, runner, session_, *form_};
  connect(bugs, &BugMenu::reported, notice_, &Notice::tell);
  connect(bugs, &BugMenu::runWanted, this, [this](const Scenario& scenario, bool simulated) {
    load(scenario);
    setSimulated(simulated);
    runOrStop();
  });
  QPushButton* findBug = makeButton(tr("Find a bug"), "findBug", "menu");
  findBug->setMenu(bugs);
  QPushButton* fairness = makeButton(tr("Ordered against unordered"), "fairness");
  QPushButton* compare = makeButton(tr("Recipes on this scenario…"), "compare");
  connect(fairness, &QPushButton::clicked, this, [this] {
    playhead_.pause();
    session_.stopThen([this] { emit fairnessRequested(); });
  });
  connect(compare, &QPushButton::clicked, this, [this] {
    if (!form_->scenario()) return notice_->tell(form_->error());
    playhead_.pause();
    session_.stopThen(
        [this, scenario = *form_->scenario()] { emit comparisonRequested(scenario); });
  });
  auto* buttons = new QWidget;
  auto* list = new QVBoxLayout{buttons};
  list->setContentsMargins(0, 0, 0, 3);
  list->addWidget(fairness);
  list->addWidget(compare);
  list->addWidget(findBug);

  auto* sidebar = new QWidget;
  sidebar->setFixedWidth(244);
  auto* column = new QVBoxLayout{sidebar};
  column->setContentsMargins({});
  column->setSpacing(10);
  auto* scenario = new Card{tr("Scenario"), form_};
  scenario->addTool(engine_);
  column->addWidget(new Branches{session_, stage_});
  column->addWidget(scenario, 1);
  column->addWidget(new Card{tr("Compare and search"), buttons});
  return sidebar;
}

void LabPage::load(const Scenario& scenario) {
  form_->load(scenario);
  if (session_.isIdle()) session_.preview(scenario);
}

bool LabPage::isSimulated() const {
  return engine_->currentIndex() == 1;
}

void LabPage::setSimulated(bool simulated) {
  engine_->setCurrentIndex(simulated ? 1 : 0);
}

void LabPage::open(const QString& path) {
  files_->open(path);
}

void LabPage::runOrStop() {
  if (!session_.isIdle()) return session_.stop();
  if (!form_->scenario()) return notice_->tell(form_->error());
  // Out of the form, so that the keys reach the run.
  setFocus();
  const Scenario& scenario = *form_->scenario();
  session_.start({.scenario = scenario,
                  .recordingPath = kept_runs::newPath(qs(scenario.recipe)).toStdString(),
                  .simulated = isSimulated()});
}

void LabPage::onFormChanged() {
  if (!form_->scenario()) return;
  emit titleChanged(qs(form_->scenario()->title));
  // A run that has been seen stays until the next one.
  if (session_.isIdle() && stage_.record().history().size() == 0)
    session_.preview(*form_->scenario());
}

void LabPage::onStatusChanged() {
  const Session::Status status = session_.status();
  run_->setText(session_.isIdle() ? tr("▶ Run") : tr("■ Stop"));
  run_->setEnabled(status != Session::Status::Stopping);
  if (status == Session::Status::Starting || status == Session::Status::Opening) notice_->hide();
  // A long run that was just stopped stays in view where it stopped.
  const bool stopped = std::exchange(wasStopping_, status == Session::Status::Stopping);
  if (session_.isIdle()) viewport_.fitIfUntouched(!stopped);
  refreshStatus();
}

void LabPage::refreshStatus() {
  mode_->setText(StatusLine::mode(session_, stage_));
  setLook(mode_, "live", playhead_.isLive());
  export_->setEnabled(stage_.record().history().size() > 0 &&
                      session_.status() != Session::Status::Opening);
  status_->setText(StatusLine::text(session_, stage_));
  form_->showGrantedSession(StatusLine::grantedSession(stage_.record()));
}

}  // namespace locklab::ui
