#include "ui/window/main_window.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QFile>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QShortcut>
#include <QStatusBar>

#include "core/history/steps.h"
#include "core/scenario/scenario_file.h"
#include "ui/form/scenario_form.h"
#include "ui/style/text.h"
#include "ui/style/widgets.h"
#include "ui/timeline/timeline_view.h"
#include "ui/window/export_menu.h"
#include "ui/window/fault_bar.h"
#include "ui/window/file_menu.h"
#include "ui/window/kept_runs.h"
#include "ui/window/notice.h"
#include "ui/window/playback_bar.h"
#include "ui/window/run_panels.h"
#include "ui/window/status_line.h"

namespace locklab::ui {

MainWindow::MainWindow(Runner& runner)
    : session_(runner, stage_),
      form_(new ScenarioForm),
      notice_(new Notice),
      faults_(new FaultBar{session_, stage_, *form_}),
      files_(new FileMenu{this, session_, stage_, *form_}),
      export_(makeButton(tr("Export"), "export", "menu")),
      run_(makeButton("", "run", "primary")),
      mode_(makeLabel("")),
      status_(makeLabel("")) {
  auto* formCard = new Card{tr("Scenario"), form_};
  formCard->setFixedWidth(244);
  auto* panels = new RunPanels{stage_, viewport_};
  auto* page = new QWidget;
  auto* columns = new QHBoxLayout{page};
  columns->setContentsMargins(10, 10, 10, 0);
  columns->setSpacing(10);
  columns->addWidget(formCard);
  auto* views = new QVBoxLayout;
  views->addWidget(notice_);
  views->addWidget(panels, 1);
  columns->addLayout(views, 1);
  setCentralWidget(page);
  setMenuWidget(makeToolbar());
  status_->setObjectName("status");
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  status_->setIndent(10);
  statusBar()->addWidget(status_, 1);
  statusBar()->setSizeGripEnabled(false);

  connect(run_, &QPushButton::clicked, this, &MainWindow::runOrStop);
  connect(form_, &ScenarioForm::changed, this, &MainWindow::onFormChanged);
  connect(&session_, &Session::statusChanged, this, &MainWindow::onStatusChanged);
  connect(&session_, &Session::failed, notice_, &Notice::tell);
  connect(&stage_, &Stage::changed, this, &MainWindow::refreshStatus);
  connect(&stage_, &Stage::replaced, this,
          [this] { viewport_.frame(stage_.record().header().scenario); });
  connect(&panels->timeline(), &TimelineView::laneMenuRequested, faults_, &FaultBar::showLaneMenu);
  new QShortcut{Qt::Key_Home, this, this, [this] { playhead_.seek({}); }};
  connect(files_, &FileMenu::failed, notice_, &Notice::tell);
  setAcceptDrops(true);

  load(firstScenario());
  onStatusChanged();
  resize(QSize{1600, 920}.boundedTo(screen()->availableSize()));
  setFocus();
}

// The views refer to members, which would otherwise go first.
MainWindow::~MainWindow() {
  delete menuWidget();
  delete centralWidget();
}

Scenario MainWindow::firstScenario() {
  QFile file{":/first.toml"};
  return parseScenario(file.open(QFile::ReadOnly) ? file.readAll().toStdString() : "",
                       "the first scenario");
}

QWidget* MainWindow::makeToolbar() {
  explain(run_, tr("Run the scenario, or stop it"), Qt::Key_F5);
  run_->setFixedWidth(84);
  mode_->setObjectName("mode");
  mode_->setAlignment(Qt::AlignCenter);
  mode_->setFixedWidth(92);
  const auto findStep = [this](Time from, bool forward) {
    return (forward ? stepAfter : stepBefore)(stage_.record().history(), from);
  };

  auto* toolbar = new QFrame;
  toolbar->setObjectName("toolbar");
  auto* row = new QHBoxLayout{toolbar};
  row->setContentsMargins(10, 8, 10, 9);
  row->setSpacing(6);
  row->addWidget(run_);
  row->addWidget(mode_);
  row->addSpacing(10);
  row->addWidget(faults_);
  row->addSpacing(10);
  row->addStretch();
  row->addWidget(new PlaybackBar{playhead_, findStep});
  row->addSpacing(10);

  QPushButton* file = makeButton(tr("File"), "file", "menu");
  file->setMenu(files_);
  row->addWidget(file);
  auto* exports = new ExportMenu{this, session_, stage_, viewport_};
  connect(exports, &ExportMenu::failed, notice_, &Notice::tell);
  export_->setMenu(exports);
  row->addWidget(export_);
  return toolbar;
}

void MainWindow::load(const Scenario& scenario) {
  form_->load(scenario);
  if (session_.isIdle()) session_.preview(scenario);
}

void MainWindow::open(const QString& path) {
  notice_->hide();
  files_->open(path);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  // Later, so that the program it was dragged from is not kept waiting.
  QTimer::singleShot(
      0, this, [this, path = event->mimeData()->urls().value(0).toLocalFile()] { open(path); });
}

void MainWindow::runOrStop() {
  if (!session_.isIdle()) return session_.stop();
  if (!form_->scenario()) return notice_->tell(form_->error());
  notice_->hide();
  // Out of the form, so that the keys reach the run.
  setFocus();
  const Scenario& scenario = *form_->scenario();
  session_.start({scenario, kept_runs::newPath(qs(scenario.recipe)).toStdString()});
}

void MainWindow::onFormChanged() {
  if (!form_->scenario()) return;
  const std::string& title = form_->scenario()->title;
  setWindowTitle(title.empty() ? "LockLab" : qs(title).replace("[*]", "[*][*]") + " – LockLab");
  // A run that has been seen stays until the next one.
  if (session_.isIdle() && stage_.record().history().size() == 0) {
    session_.preview(*form_->scenario());
  }
}

void MainWindow::onStatusChanged() {
  const bool idle = session_.isIdle();
  run_->setText(idle ? tr("▶ Run") : tr("■ Stop"));
  run_->setEnabled(session_.status() != Session::Status::Stopping);
  // A run that was just stopped stays in view where it stopped.
  const bool stopped = std::exchange(wasStopping_, session_.status() == Session::Status::Stopping);
  if (idle) viewport_.fitIfUntouched(!stopped);
  refreshStatus();
}

void MainWindow::refreshStatus() {
  mode_->setText(StatusLine::mode(session_, stage_));
  export_->setEnabled(stage_.record().history().size() > 0 &&
                      session_.status() != Session::Status::Opening);
  setLook(mode_, "live", playhead_.isLive());
  status_->setText(StatusLine::text(session_, stage_));
  form_->showGrantedSession(StatusLine::grantedSession(stage_.record()));
}

}  // namespace locklab::ui
