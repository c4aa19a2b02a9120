#include "ui/model/branches.h"

#include "core/history/clicks.h"
#include "ui/model/kept_runs.h"
#include "ui/style/text.h"

namespace locklab::ui {

Branches::Branches(Session& session, Stage& stage) : session_(session), stage_(stage) {
  connect(&session, &Session::forkWanted, this, &Branches::fork);
  connect(&stage, &Stage::replaced, this, &Branches::onRunReplaced);
  connect(&stage, &Stage::changed, this, &Branches::checkPast);
}

QStringList Branches::names() const {
  QStringList names;
  for (const Branch& branch : branches_) {
    names << (branch.forkedAt ? tr("Fork %1, at %2").arg(names.size()).arg(rough(*branch.forkedAt))
                              : tr("First branch"));
    if (branch.hasAnotherPast) names.last() = tr("%1, with another past").arg(names.last());
  }
  return names;
}

int Branches::current() const {
  return static_cast<int>(std::ranges::find(branches_, stage_.sharedRecord(), &Branch::run) -
                          branches_.begin());
}

void Branches::fork(const Scenario& scenario, const std::vector<Fault>& clicks) {
  session_.stopThen([this, scenario, clicks, parent = stage_.sharedRecord()] {
    // No simulated run has the very past of a live one.
    parent_ = parent->isSimulated() ? parent : nullptr;
    eventsChecked_ = 0;
    forkedAt_ = clicks.back().at;
    session_.start({.scenario = scenario,
                    .recordingPath = kept_runs::newPath(qs(scenario.recipe)).toStdString(),
                    .simulated = true,
                    .clicks = clicks});
  });
}

void Branches::onRunReplaced() {
  if (current() == std::ssize(branches_)) {
    if (!forkedAt_) {
      branches_.clear();
      parent_.reset();
    }
    branches_.push_back({stage_.sharedRecord(), std::exchange(forkedAt_, {})});
  }
  emit changed();
}

// A recording may come from a release whose simulator or recipe went another way.
void Branches::checkPast() {
  if (!parent_ || forkedAt_) return;
  Branch& fork = branches_.back();
  const auto difference =
      firstDifference(parent_->history(), fork.run->history(), *fork.forkedAt, eventsChecked_);
  if (!difference && fork.run->history().end() < *fork.forkedAt) return;
  parent_.reset();
  if (!difference) return;
  fork.hasAnotherPast = true;
  emit changed();
  emit diverged(tr("This fork does not share the past of the run that it was made from. Played "
                   "again from 0, it went another way at %1, perhaps because another version of "
                   "LockLab made the recording.")
                    .arg(qs(momentText(*difference))));
}

void Branches::turnTo(int index) {
  session_.stopThen([this, run = branches_[index].run, time = stage_.playhead().time()] {
    session_.show(run);
    stage_.playhead().seek(time);
  });
}

}  // namespace locklab::ui
