#include "ui/window/main_window.h"

#include <QDropEvent>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

#include "ui/compare/compare_page.h"
#include "ui/model/built_in.h"
#include "ui/scheduler/scheduler_page.h"
#include "ui/style/keys.h"
#include "ui/style/language.h"
#include "ui/style/theme.h"
#include "ui/window/lab_page.h"
#include "ui/window/lesson_page.h"
#include "ui/workshop/workshop_page.h"

namespace locklab::ui {

MainWindow::MainWindow(Runner& runner) : bench_(runner) {
  setObjectName("window");
  setAcceptDrops(true);
  makePages();
  lab_->load(builtInScenario("first"));
  if (!restoreGeometry(QSettings{}.value("layout/window").toByteArray())) {
    constexpr QSize wanted{1600, 920};
    resize(wanted.boundedTo(screen()->availableSize()));
    // Only the window manager knows what its title bar leaves of a small screen.
    // On Wayland it is fatal to be maximized and yet larger than the screen.
    if (size() != wanted && minimumSizeHint().boundedTo(size()) == minimumSizeHint())
      setWindowState(Qt::WindowMaximized);
  }
  turnTo(lab_);
}

// The pages refer to the workbench, which would otherwise go first.
MainWindow::~MainWindow() {
  QSettings{}.setValue("layout/window", beforePresenting_.value_or(saveGeometry()));
  deletePages();
}

void MainWindow::deletePages() {
  qDeleteAll(actions());
  qDeleteAll(QList<QWidget*>{scheduler_, workshop_, comparison_, lesson_, lab_, view_});
}

void MainWindow::makePages() {
  setLanguage(preferredLanguage());
  applyTheme(QSettings{}.value("dark", systemIsDark()).toBool());
  view_ = makeViewMenu();
  lab_ = new LabPage{bench_, view_};
  lesson_ = new LessonPage{bench_, view_};
  comparison_ = new ComparePage{bench_.runner};
  workshop_ = new WorkshopPage{bench_.draft, bench_.runner, bench_.session, bench_.scenario,
                               bench_.makeEngineChoice()};
  scheduler_ = new SchedulerPage{bench_.game, bench_.scenario};
  for (QWidget* page : QList<QWidget*>{lab_, lesson_, comparison_, workshop_, scheduler_})
    addWidget(page);
  connectWorkshop();
  connectScheduler();
  // A comparison is not kept when the pages are made anew, so its page has no keys for that.
  lab_->addActions(view_->actions());
  lesson_->addActions(view_->actions() + lab_->faultKeys());
  addKey(this, {Qt::Key_F1}, tr("List the keys"), [this] { showKeys(this); });
  addKey(this, {Qt::ControlModifier | Qt::Key_Q}, tr("Quit"), [this] { close(); });

  connect(lab_, &LabPage::titleChanged, this, [this](QString title) {
    // Qt takes "[*]" for the place of its modified mark, unless it is doubled.
    setWindowTitle(title.isEmpty() ? "LockLab" : title.replace("[*]", "[*][*]") + " – LockLab");
  });
  connect(lab_, &LabPage::fairnessRequested, this, [this] {
    turnTo(comparison_);
    comparison_->compareOrderedAndUnordered();
  });
  connect(lab_, &LabPage::comparisonRequested, this, [this](const Scenario& scenario) {
    turnTo(comparison_);
    comparison_->prepare(scenario);
  });
  connect(lab_, &LabPage::lessonChosen, this, &MainWindow::openLesson);
  connect(lab_, &LabPage::presentingRequested, this, &MainWindow::togglePresenting);
  connect(lesson_, &LessonPage::presentingToggled, this, &MainWindow::togglePresenting);
  connect(lesson_, &LessonPage::left, this, &MainWindow::leaveLesson);
  connect(comparison_, &ComparePage::presentingChanged, this, &MainWindow::setPresenting);
  connect(comparison_, &ComparePage::left, this, [this] { turnTo(lab_); });
}

void MainWindow::connectWorkshop() {
  workshop_->addActions(view_->actions().mid(1, 2));
  connect(lab_, &LabPage::editorRequested, this, [this] {
    turnTo(workshop_);
    workshop_->takeUp(bench_.scenario);
  });
  connect(lab_, &LabPage::editorFileOpened, this, [this](const QString& path) {
    turnTo(workshop_);
    workshop_->open(path);
  });
  connect(lab_, &LabPage::failed, this, [this](const QString& message) {
    if (currentWidget() == lab_ && workshop_->showIfItsOwn(message)) turnTo(workshop_);
  });
  connect(workshop_, &WorkshopPage::left, this, [this] { turnTo(lab_); });
  connect(workshop_, &WorkshopPage::runWanted, this, [this](const Scenario& scenario) {
    turnTo(lab_);
    lab_->run(scenario);
  });
  connect(workshop_, &WorkshopPage::searchWanted, this, [this](const Scenario& scenario) {
    turnTo(lab_);
    lab_->findBugIn(scenario);
  });
}

void MainWindow::connectScheduler() {
  scheduler_->addActions(view_->actions().mid(1, 2));
  connect(lab_, &LabPage::schedulerRequested, this, [this](int puzzle) {
    bench_.session.stop();
    turnTo(scheduler_);
    scheduler_->open(puzzle);
  });
  connect(scheduler_, &SchedulerPage::left, this, [this] { turnTo(lab_); });
  connect(scheduler_, &SchedulerPage::liveRunWanted, this, [this](const Scenario& scenario) {
    turnTo(lab_);
    lab_->setSimulated(false);
    lab_->run(scenario);
  });
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(!bench_.draft.isUnsaved());
  if (event->isAccepted()) return;
  turnTo(workshop_);
  workshop_->offerToSaveThen([this] { close(); });
}

QMenu* MainWindow::makeViewMenu() {
  auto* menu = new QMenu{this};
  menu->setObjectName("viewMenu");
  const auto offer = [&](const QString& text, const QKeySequence& key, const QString& setting,
                         const QVariant& value) {
    // Later, since the change deletes this menu.
    menu->addAction(text, key, this, [=, this] {
      QTimer::singleShot(0, this, [=, this] { change(setting, value); });
    });
  };
  const bool english = language() == Language::English;
  menu->addAction(tr("Present on a projector, or stop"), Qt::Key_F11, this,
                  &MainWindow::togglePresenting);
  offer(theme().isDark ? tr("Light theme") : tr("Dark theme"), Qt::ControlModifier | Qt::Key_D,
        "dark", !theme().isDark);
  // Each language is offered by its own name.
  offer(english ? "简体中文" : "English", Qt::ControlModifier | Qt::Key_G, "language",
        english ? "zh" : "en");
  offer(tr("Reset the panels"), {}, "layout", {});
  menu->addAction(tr("List the keys") + "\tF1", this, [this] { showKeys(this); });
  return menu;
}

void MainWindow::change(const QString& key, const QVariant& value) {
  value.isValid() ? QSettings{}.setValue(key, value) : QSettings{}.remove(key);
  const int page = currentIndex();
  deletePages();
  makePages();
  lab_->resume();
  lesson_->setPresenting(beforePresenting_.has_value());
  turnTo(widget(page));
}

void MainWindow::turnTo(QWidget* page) {
  comparison_->setSimulated(bench_.session.simulates());
  setCurrentWidget(page);
  // A stack is as wide as its widest page, and the lab is wider than a small projector.
  for (int i = 0; i < count(); ++i) {
    const auto policy = widget(i) == page ? QSizePolicy::Preferred : QSizePolicy::Ignored;
    widget(i)->setSizePolicy(policy, policy);
  }
  page->setFocus();
}

void MainWindow::openLesson(const Lesson& lesson) {
  bench_.tour.open(lesson);
  turnTo(lesson_);
}

void MainWindow::leaveLesson() {
  setPresenting(false);
  bench_.tour.close();
  turnTo(lab_);
}

void MainWindow::togglePresenting() {
  if (beforePresenting_)
    return bench_.tour.lesson() != nullptr ? setPresenting(false) : leaveLesson();
  if (currentWidget() == lab_) bench_.tour.openShownRun();
  turnTo(lesson_);
  setPresenting(true);
}

void MainWindow::setPresenting(bool presenting) {
  if (presenting == beforePresenting_.has_value()) return;
  lesson_->setPresenting(presenting);
  if (presenting) {
    beforePresenting_ = saveGeometry();
    showFullScreen();
  } else {
    showNormal();
    restoreGeometry(*std::exchange(beforePresenting_, {}));
  }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  // Later, so that the program it was dragged from is not kept waiting.
  QTimer::singleShot(0, this, [this, path = event->mimeData()->urls().value(0).toLocalFile()] {
    if (currentWidget() == comparison_) comparison_->leave();
    if (currentWidget() == lesson_) leaveLesson();
    turnTo(lab_);
    lab_->open(path);
  });
}

}  // namespace locklab::ui
