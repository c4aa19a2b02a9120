#include "ui/model/branches.h"

#include "ui/model/kept_runs.h"
#include "ui/style/text.h"

namespace locklab::ui {

Branches::Branches(Session& session, Stage& stage) : session_(session), stage_(stage) {
  connect(&session, &Session::forkWanted, this, &Branches::fork);
  connect(&stage, &Stage::replaced, this, &Branches::onRunReplaced);
}

QStringList Branches::names() const {
  QStringList names;
  for (const Branch& branch : branches_) {
    names << (branch.forkedAt ? tr("Fork %1, at %2").arg(names.size()).arg(rough(*branch.forkedAt))
                              : tr("First branch"));
  }
  return names;
}

int Branches::current() const {
  return static_cast<int>(std::ranges::find(branches_, stage_.sharedRecord(), &Branch::run) -
                          branches_.begin());
}

void Branches::fork(const Scenario& scenario, const std::vector<Fault>& clicks) {
  session_.stopThen([this, scenario, clicks] {
    forkedAt_ = clicks.back().at;
    session_.start({.scenario = scenario,
                    .recordingPath = kept_runs::newPath(qs(scenario.recipe)).toStdString(),
                    .simulated = true,
                    .clicks = clicks});
  });
}

void Branches::onRunReplaced() {
  if (current() == std::ssize(branches_)) {
    if (!forkedAt_) branches_.clear();
    branches_.push_back({stage_.sharedRecord(), std::exchange(forkedAt_, {})});
  }
  emit changed();
}

void Branches::turnTo(int index) {
  session_.stopThen([this, run = branches_[index].run, time = stage_.playhead().time()] {
    session_.show(run);
    stage_.playhead().seek(time);
  });
}

}  // namespace locklab::ui
