#include "ui/window/lab_page.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

#include "core/history/steps.h"
#include "ui/controls/notice.h"
#include "ui/controls/playback_bar.h"
#include "ui/form/scenario_form.h"
#include "ui/lesson/lesson_list.h"
#include "ui/style/keys.h"
#include "ui/style/tabs.h"
#include "ui/style/text.h"
#include "ui/style/widgets.h"
#include "ui/window/bug_menu.h"
#include "ui/window/export_menu.h"
#include "ui/window/fault_bar.h"
#include "ui/window/fault_menu.h"
#include "ui/window/file_menu.h"
#include "ui/window/run_panels.h"
#include "ui/window/servers_dialog.h"
#include "ui/window/status_line.h"
#include "ui/workshop/audit_dialog.h"
#include "ui/workshop/consent.h"

namespace locklab::ui {

LabPage::LabPage(Workbench& bench, QMenu* viewMenu)
    : bench_(bench),
      stage_(bench.stage),
      session_(bench.session),
      form_(new ScenarioForm),
      notice_(new Notice),
      panels_(new RunPanels{session_, stage_, bench.viewport}),
      faults_(new FaultBar{session_, stage_, *form_}),
      files_(new FileMenu{this, session_, stage_, *form_}),
      bugs_(new BugMenu{this, bench.runner, session_, *form_}),
      export_(makeButton(tr("Export"), "export", "menu")),
      run_(makeButton("", "run", "primary")),
      mode_(makeLabel("")),
      status_(makeLabel("", "caption")) {
  auto* page = new QVBoxLayout{this};
  page->setContentsMargins({});
  page->setSpacing(0);
  page->addWidget(makeToolbar());

  auto* views = new QVBoxLayout;
  views->addWidget(notice_);
  views->addWidget(panels_, 1);
  auto* columns = new QHBoxLayout;
  columns->setContentsMargins(10, 10, 10, 0);
  columns->setSpacing(10);
  columns->addWidget(makeSidebar());
  columns->addLayout(views, 1);
  page->addLayout(columns, 1);
  page->addLayout(makeFoot(viewMenu));
  bench.addViewKeys(this);
  bench.explainFaultsIn(notice_);

  connect(run_, &QPushButton::clicked, this, &LabPage::runOrStop);
  connect(form_, &ScenarioForm::changed, this, &LabPage::onFormChanged);
  connect(&session_, &Session::statusChanged, this, &LabPage::onStatusChanged);
  connect(&session_, &Session::failed, notice_, &Notice::tell);
  connect(&bench.branches, &Branches::diverged, notice_, &Notice::tell);
  connect(files_, &FileMenu::reported, notice_, &Notice::tell);
  connect(&session_, &Session::failed, this, &LabPage::failed);
  connect(form_, &ScenarioForm::editorRequested, this, &LabPage::editorRequested);
  addKey(this, {Qt::ControlModifier | Qt::Key_L}, tr("Write a lock, or do an exercise"),
         [this] { emit editorRequested(); });
  connect(files_, &FileMenu::editorFileOpened, this, &LabPage::editorFileOpened,
          Qt::QueuedConnection);
  connect(files_, &FileMenu::lessonOpened, this, &LabPage::lessonChosen);
  connect(&stage_, &Stage::changed, this, &LabPage::refreshStatus);
  connect(&bench.tour, &Tour::scenarioShown, form_, &ScenarioForm::load);
  connect(&bench.tour, &Tour::runWanted, this, &LabPage::runOrStop);
  connect(panels_, &RunPanels::faultMenuRequested, this, [this](WorkerId worker, QPoint at) {
    (new FaultMenu{this, session_, stage_.record(), worker})->popup(at);
  });
}

QWidget* LabPage::makeToolbar() {
  explain(run_, tr("Run the scenario, or stop it"), Qt::Key_F5);
  run_->setFixedWidth(80);
  mode_->setObjectName("mode");
  mode_->setAlignment(Qt::AlignCenter);
  mode_->setFixedWidth(90);

  auto* playback =
      new PlaybackBar{bench_.playhead, [this](bool forward) {
                        forward ? session_.stepForward(stepAfter) : session_.stepBack(stepBefore);
                      }};
  QPushButton* file = makeButton(tr("File"), "file", "menu");
  file->setMenu(files_);
  explain(file, tr("Open the File menu"), Qt::AltModifier | Qt::Key_F);
  auto* exports = new ExportMenu{this, session_, stage_, bench_.viewport, *panels_};
  connect(exports, &ExportMenu::reported, notice_, &Notice::tell);
  export_->setMenu(exports);
  explain(export_, tr("Open the Export menu"), Qt::AltModifier | Qt::Key_E);
  return makeToolbarOf({run_, mode_, faults_, nullptr, playback, nullptr, file, export_});
}

QWidget* LabPage::makeSidebar() {
  auto* lessons = new LessonList;
  connect(lessons, &LessonList::chosen, this, &LabPage::lessonChosen);
  connect(lessons, &LessonList::puzzleChosen, this, &LabPage::schedulerRequested);
  auto* tabs = new Tabs;
  tabs->add(tr("Scenario"), "scenarioTab", form_);
  tabs->add(tr("Lessons"), "lessonsTab", lessons);
  addKey(this, {Qt::Key_L}, tr("Switch between the scenario and the lessons"), [=] {
    tabs->turnToNext();
    if (lessons->isVisible()) lessons->setFocus();
  });

  auto* sidebar = new QWidget;
  sidebar->setFixedWidth(244);
  auto* column = new QVBoxLayout{sidebar};
  column->setContentsMargins({});
  column->setSpacing(10);
  QPushButton* servers = makeButton(tr("Servers…"), "servers");
  connect(servers, &QPushButton::clicked, this,
          [this] { (new ServersDialog{this, bench_.runner})->open(); });
  auto* engine = new QHBoxLayout;
  engine->addWidget(bench_.makeEngineChoice(), 1);
  engine->addWidget(servers);
  column->addLayout(engine);
  column->addWidget(bench_.makeBranchChoice());
  column->addWidget(tabs, 1);
  column->addWidget(new Card{tr("Compare and search"), makeStudyButtons()});
  return sidebar;
}

QWidget* LabPage::makeStudyButtons() {
  connect(bugs_, &BugMenu::reported, this, &LabPage::failed);
  connect(bugs_, &BugMenu::reported, notice_, &Notice::tell);
  connect(bugs_, &BugMenu::runWanted, this, [this](const Scenario& scenario, bool simulated) {
    load(scenario);
    setSimulated(simulated);
    runOrStop();
  });
  connect(bugs_, &BugMenu::auditWanted, this, [this] {
    form_->scenario() ? audit(Scenario{*form_->scenario()}) : notice_->tell(form_->error());
  });
  connect(bugs_, &BugMenu::schedulerWanted, this, [this] { emit schedulerRequested(-1); });
  connect(bugs_, &BugMenu::runWanted, this, [this](const Scenario& scenario) {
    if (scenario.moves) panels_->turnTo(View::Messages);
  });
  QPushButton* findBug = makeButton(tr("Find a bug"), "findBug", "menu");
  findBug->setMenu(bugs_);

  QPushButton* fairness = makeButton(tr("Ordered against unordered"), "fairness");
  QPushButton* compare = makeButton(tr("Recipes on this scenario…"), "compare");
  connect(fairness, &QPushButton::clicked, this, [this] {
    bench_.playhead.pause();
    session_.stopThen([this] { emit fairnessRequested(); }, this);
  });
  connect(compare, &QPushButton::clicked, this, [this] {
    if (!form_->scenario()) return notice_->tell(form_->error());
    bench_.playhead.pause();
    session_.stopThen([this] { emit comparisonRequested(bench_.scenario); }, this);
  });
  auto* buttons = new QWidget;
  auto* list = new QVBoxLayout{buttons};
  list->setContentsMargins(0, 0, 0, 3);
  for (QPushButton* button : {fairness, compare, findBug}) list->addWidget(button);
  return buttons;
}

QLayout* LabPage::makeFoot(QMenu* viewMenu) {
  status_->setObjectName("status");
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  QPushButton* view = makeButton(tr("View, language and keys"), "view", "link");
  QPushButton* present = makeButton(tr("Present"), "present", "link");
  explain(view, tr("Open the View menu"), Qt::AltModifier | Qt::Key_V);
  connect(view, &QPushButton::clicked, this,
          [=] { viewMenu->popup(view->mapToGlobal(QPoint{0, -viewMenu->sizeHint().height()})); });
  connect(present, &QPushButton::clicked, this, &LabPage::presentingRequested);

  auto* foot = new QHBoxLayout;
  foot->setContentsMargins(14, 2, 14, 3);
  foot->setSpacing(18);
  foot->addWidget(status_, 1);
  foot->addWidget(view);
  foot->addWidget(present);
  return foot;
}

QList<QAction*> LabPage::faultKeys() const {
  return faults_->findChildren<QAction*>();
}

void LabPage::load(const Scenario& scenario) {
  form_->load(scenario);
  if (session_.isIdle()) session_.preview(scenario);
}

void LabPage::run(const Scenario& scenario) {
  session_.stopThen(
      [this, scenario] {
        load(scenario);
        runOrStop();
      },
      this);
}

void LabPage::findBugIn(const Scenario& scenario) {
  const auto find = [this, scenario] {
    load(scenario);
    // A pause would break any lock that has a lease.
    bugs_->find({FaultKind::Kill, FaultKind::LoseRequest, FaultKind::LoseReply});
  };
  // Later, so that the search does not begin inside the stopping run's last frame.
  session_.stopThen([this, find] { QTimer::singleShot(0, this, find); }, this);
}

void LabPage::audit(const Scenario& lock) {
  session_.stop();
  const auto again = [this](const Scenario& allowed) { audit(allowed); };
  if (!session_.simulates() && askToAllow(lock, bench_.runner, *notice_, again)) return;
  notice_->tell(showAudit(this, lock, bench_.runner, session_.simulates(),
                          [this](const Scenario& row) { run(row); }));
}

void LabPage::resume() {
  form_->load(Scenario{bench_.scenario});
  stage_.show(stage_.sharedRecord());
  onStatusChanged();
}

void LabPage::open(const QString& path) {
  files_->open(path);
}

void LabPage::runOrStop() {
  if (!session_.isIdle()) return session_.stop();
  if (!form_->scenario()) return notice_->tell(form_->error());
  if (!session_.simulates() && askToAllow(*form_->scenario(), bench_.runner, *notice_,
                                          [this](const Scenario& allowed) { run(allowed); }))
    return;
  // Out of the form, so that the keys reach the run.
  if (isVisible()) setFocus();
  session_.run(*form_->scenario());
}

void LabPage::onFormChanged() {
  if (!form_->scenario()) return;
  bench_.scenario = *form_->scenario();
  emit titleChanged(qs(bench_.scenario.title));
  // A run that has been seen stays until the next one.
  if (session_.isIdle() && stage_.record().history().size() == 0) session_.preview(bench_.scenario);
}

void LabPage::onStatusChanged() {
  const Session::Status status = session_.status();
  run_->setText(session_.isIdle() ? tr("▶ Run") : tr("■ Stop"));
  run_->setEnabled(status != Session::Status::Stopping);
  if (status == Session::Status::Starting || status == Session::Status::Opening) notice_->hide();
  // A long run that was just stopped stays in view where it stopped.
  const bool stopped = std::exchange(wasStopping_, status == Session::Status::Stopping);
  if (session_.isIdle()) bench_.viewport.fitIfUntouched(!stopped);
  refreshStatus();
}

void LabPage::refreshStatus() {
  mode_->setText(StatusLine::mode(session_, stage_));
  setLook(mode_, "live", bench_.playhead.isLive());
  export_->setEnabled(stage_.record().history().size() > 0 &&
                      session_.status() != Session::Status::Opening);
  status_->setText(StatusLine::text(session_, stage_));
  form_->showGrantedSession(stage_.record().history().latest().grantedSession());
}

}  // namespace locklab::ui
