#include "ui/window/workbench.h"

#include <QComboBox>

#include "core/history/steps.h"
#include "ui/controls/notice.h"
#include "ui/style/keys.h"
#include "ui/style/widgets.h"

namespace locklab::ui {

Workbench::Workbench(Runner& labRunner) : runner(labRunner) {
  QObject::connect(&stage, &Stage::replaced, &viewport, [this] {
    if (std::exchange(framed_, stage.sharedRecord()).lock() != stage.sharedRecord())
      viewport.frame(stage.record().header().scenario);
  });
}

void Workbench::addViewKeys(QWidget* page) {
  addKey(page, {Qt::Key_Home}, tr("Go to the start"), [this] { playhead.seek({}); });
  addKey(page, {Qt::ShiftModifier | Qt::Key_Right}, tr("Go to the next event"),
         [this] { session.stepForward(eventAfter); });
  addKey(page, {Qt::ShiftModifier | Qt::Key_Left}, tr("Go to the previous event"),
         [this] { session.stepBack(eventBefore); });
  addKey(page, {Qt::Key_N}, tr("Go to the next finding"), [this] { goToFinding(true); });
  addKey(page, {Qt::ShiftModifier | Qt::Key_N}, tr("Go to the previous finding"),
         [this] { goToFinding(false); });
  addKey(page, {Qt::Key_Plus, Qt::Key_Equal}, tr("Zoom in"),
         [this] { viewport.zoom(0.5, playhead.time()); });
  addKey(page, {Qt::Key_Minus}, tr("Zoom out"), [this] { viewport.zoom(2, playhead.time()); });
  addKey(page, {Qt::Key_0}, tr("See the whole run"), [this] { viewport.fitAll(); });
  const auto skip = [this](int tenths) {
    playhead.seek(playhead.time() + viewport.span().length * tenths / 10);
  };
  addKey(page, {Qt::ControlModifier | Qt::Key_Right}, tr("Skip ahead"), [skip] { skip(1); });
  addKey(page, {Qt::ControlModifier | Qt::Key_Left}, tr("Skip back"), [skip] { skip(-1); });
}

void Workbench::explainFaultsIn(Notice* notice) {
  QObject::connect(&session, &Session::faultRefused, notice, [notice](const QString& why) {
    if (notice->parentWidget()->isVisible()) notice->tell(why);
  });
  QObject::connect(&session, &Session::cannotExpire, notice, [this, notice](WorkerId worker) {
    if (!notice->parentWidget()->isVisible()) return;
    notice->offer(tr("Worker %1's znode is persistent. It belongs to no session, so it cannot "
                     "expire: it stays until someone deletes it.")
                      .arg(number(worker)),
                  tr("Delete it"),
                  [this, worker] { session.inject(Fault{FaultKind::Remove, worker}); });
  });
}

void Workbench::goToFinding(bool forward) {
  std::optional<Time> nearest;
  for (const Finding& finding : stage.record().findings()) {
    if (forward ? finding.at > playhead.time() && !nearest : finding.at < playhead.time())
      nearest = finding.at;
  }
  if (nearest) playhead.seek(*nearest);
}

QComboBox* Workbench::makeEngineChoice() {
  QComboBox* choice = makeChoice(
      "engine", tr("Real servers, or the simulator, which needs none and can be forked"));
  choice->addItems({tr("Live"), tr("Simulated")});
  const auto refresh = [this, choice] { choice->setCurrentIndex(session.simulates() ? 1 : 0); };
  QObject::connect(choice, &QComboBox::activated, &session,
                   [this](int index) { session.setSimulates(index == 1); });
  QObject::connect(&session, &Session::engineChanged, choice, refresh);
  refresh();
  return choice;
}

QComboBox* Workbench::makeBranchChoice() {
  QComboBox* choice = makeChoice("branches", tr("The branch that is shown"));
  choice->hide();
  QObject::connect(choice, &QComboBox::activated, &branches, &Branches::turnTo);
  QObject::connect(&branches, &Branches::changed, choice, [this, choice] {
    choice->clear();
    choice->addItems(branches.names());
    choice->setCurrentIndex(branches.current());
    choice->setVisible(choice->count() > 1);
  });
  return choice;
}

}  // namespace locklab::ui
