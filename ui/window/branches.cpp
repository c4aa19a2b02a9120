#include "ui/window/branches.h"

#include <algorithm>

#include "ui/style/text.h"
#include "ui/window/kept_runs.h"

namespace locklab::ui {

Branches::Branches(Session& session, Stage& stage) : session_(session), stage_(stage) {
  setObjectName("branches");
  setAccessibleName(tr("The branch that is shown"));
  setFocusPolicy(Qt::TabFocus);
  hide();
  connect(&session, &Session::forkWanted, this, &Branches::fork);
  connect(&stage, &Stage::replaced, this, &Branches::onRunReplaced);
  connect(this, &QComboBox::activated, this, &Branches::turnTo);
}

void Branches::fork(Runner::Order order) {
  order.recordingPath = kept_runs::newPath(qs(order.scenario.recipe)).toStdString();
  session_.stopThen([this, order] {
    forkedAt_ = order.clicks.back().at;
    session_.start(order);
  });
}

void Branches::onRunReplaced() {
  if (std::ranges::count(branches_, stage_.sharedRecord()) > 0) return;
  const std::optional<Time> forkedAt = std::exchange(forkedAt_, {});
  if (!forkedAt) {
    branches_.clear();
    clear();
  }
  branches_.push_back(stage_.sharedRecord());
  addItem(forkedAt ? tr("Fork %1, at %2").arg(count()).arg(rough(*forkedAt)) : tr("First branch"));
  setCurrentIndex(count() - 1);
  setVisible(count() > 1);
}

// At the same moment, so that the two can be compared by switching to and fro.
void Branches::turnTo(int index) {
  session_.stopThen([this, branch = branches_[index], time = stage_.playhead().time()] {
    session_.show(branch);
    stage_.playhead().seek(time);
  });
}

}  // namespace locklab::ui
