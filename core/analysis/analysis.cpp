#include "core/analysis/analysis.h"

#include <algorithm>

namespace locklab {

Analysis::Analysis(const RunHeader& header)
    : hasLock_(header.lock.rule != OwnerRule::NoLock),
      usesStock_(header.scenario.usesStock()),
      causes_(header),
      drivers_(header),
      faults_(header.scenario),
      exclusion_(header.scenario.workerCount),
      deadlocks_(header),
      stalls_(header.scenario.workerCount, header.lockNames.size()),
      stock_(header),
      progress_(header),
      fairness_(header) {}

void Analysis::add(const Event& event, const State& state) {
  ++eventCount_;
  end_ = event.at;
  causes_.add(event, state);
  if (causes_.lock().isDriven()) drivers_.add(event);
  faults_.add(event, state, causes_.logs().scenario());
  exclusion_.add(event, state, causes_);
  deadlocks_.add(event, state, causes_);
  stock_.add(event, state, causes_);
  progress_.add(event, state, causes_);
  fairness_.add(event, state);
  if (hasLock_) stalls_.add(event, state);
  if (event.kind == Kind::RunEnded && hasLock_ && !progress_.isStuck() &&
      (state.ending == Ending::TimeLimit || state.ending == Ending::Stopped))
    noteOpenWaits(state);
}

void Analysis::noteOpenWaits(const State& state) {
  std::vector<std::pair<Time, WorkerId>> waits;
  for (std::size_t i = 0; i < state.workers.size(); ++i) {
    if (state.workers[i].phase == Phase::Waiting)
      waits.emplace_back(causes_.logs()[workerAt(i)].askedAt, workerAt(i));
  }
  std::ranges::sort(waits);
  waits.resize(std::min(waits.size(), mostFindingsOfAKind));
  for (const auto& [beganAt, worker] : waits)
    openWaits_.push_back({worker, end_ - beganAt,
                          causes_.about(state[worker].lock, causes_.ofWait(worker, end_, state))});
}

std::vector<Message> Analysis::remarks() const {
  std::vector<Message> remarks;
  for (const DriverLog::Trouble& trouble : drivers_.troubles()) remarks.push_back(trouble.text);
  if (faults_.missedMove()) remarks.push_back(faults_.missedMove()->text);
  for (const MissedFault& fault : faults_.missed()) remarks.push_back(fault.text);
  for (const OpenWait& wait : openWaits_) remarks.push_back(wait.text);
  return remarks;
}

Verdicts Analysis::verdictsAt(Time time) const {
  return {hasLock_ ? exclusion_.verdictAt(time) : Verdict::None,
          usesStock_ ? stock_.verdictAt(time) : Verdict::None, progress_.verdictAt(time)};
}

std::vector<Finding> Analysis::findingsAt(Time time) const {
  std::vector<Finding> findings;
  exclusion_.collect(findings, causes_);
  deadlocks_.collect(findings);
  stock_.collect(findings);
  findings.append_range(fairness_.starved());
  if (const Finding* stuck = progress_.findingAt(time)) findings.push_back(*stuck);
  std::erase_if(findings, [&](const Finding& finding) { return finding.at > time; });
  std::ranges::sort(findings, {}, [](const Finding& finding) {
    return std::tie(finding.at, finding.kind, finding.workers);
  });
  return findings;
}

}  // namespace locklab
