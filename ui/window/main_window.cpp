#include "ui/window/main_window.h"

#include <QDropEvent>
#include <QMimeData>
#include <QScreen>
#include <QShortcut>

#include "ui/compare/compare_page.h"
#include "ui/model/built_in.h"
#include "ui/window/lab_page.h"

namespace locklab::ui {

MainWindow::MainWindow(Runner& runner)
    : lab_(new LabPage{runner}), comparison_(new ComparePage{runner}) {
  setObjectName("window");
  addWidget(lab_);
  addWidget(comparison_);
  setAcceptDrops(true);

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
  connect(comparison_, &ComparePage::left, this, [this] { turnTo(lab_); });
  new QShortcut{QKeySequence{Qt::CTRL | Qt::Key_Q}, this, this, &QWidget::close};

  lab_->load(builtInScenario("first"));
  resize(QSize{1600, 920}.boundedTo(screen()->availableSize()));
  turnTo(lab_);
}

void MainWindow::turnTo(QWidget* page) {
  comparison_->setSimulated(lab_->isSimulated());
  setCurrentWidget(page);
  page->setFocus();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  // Later, so that the program it was dragged from is not kept waiting.
  QTimer::singleShot(0, this, [this, path = event->mimeData()->urls().value(0).toLocalFile()] {
    if (currentWidget() == comparison_) comparison_->leave();
    lab_->open(path);
  });
}

}  // namespace locklab::ui
