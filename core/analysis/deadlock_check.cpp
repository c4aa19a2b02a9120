#include "core/analysis/deadlock_check.h"

#include <algorithm>
#include <ranges>

#include "core/analysis/wait_graph.h"

namespace locklab {

static_assert(mostFindingsOfAKind <= UINT8_MAX);

DeadlockCheck::DeadlockCheck(const RunHeader& header)
    : isPossible_(header.scenario.hasNestedTakes()),
      isSampled_(header.isSampled),
      wasBlocked_(isPossible_ ? header.scenario.workerCount : 0),
      memberOf_(wasBlocked_.size()) {}

void DeadlockCheck::follow(const Event& event, const State& state, const Causes& causes) {
  // A sample may only now have shown the order of a queue.
  for (std::size_t i = 0; isSampled_ && event.kind == Kind::Surveyed && i < memberOf_.size(); ++i) {
    if (memberOf_[i].empty()) search(workerAt(i), event.at, state, causes);
  }
  if (event.kind == Kind::EntryRemoved && state.has(event.id.worker) &&
      std::ranges::contains(state[event.id.worker].holds, Hold{event.lock, event.id.serial}))
    breakThrough(event.id.worker, event.at);
  if (!state.has(event.worker)) return;
  const bool isBlocked = state[event.worker].isBlocked;
  if (isBlocked == wasBlocked_[indexOf(event.worker)]) return;
  wasBlocked_[indexOf(event.worker)] = isBlocked;
  isBlocked ? search(event.worker, event.at, state, causes) : breakThrough(event.worker, event.at);
}

void DeadlockCheck::search(WorkerId start, Time now, const State& state, const Causes& causes) {
  if (deadlocks_.size() == mostFindingsOfAKind) return;
  std::vector<WorkerId> cycle = causes.waitGraph(state).cycleThrough(start);
  if (cycle.empty()) return;
  std::ranges::rotate(cycle, std::ranges::min_element(cycle));
  Finding finding{FindingKind::Deadlock, now, cycle, causes.ofDeadlock(cycle, state)};
  for (const WorkerId member : cycle) {
    memberOf_[indexOf(member)].push_back(static_cast<std::uint8_t>(deadlocks_.size()));
    if (!std::ranges::contains(finding.locks, state[member].lock))
      finding.locks.push_back(state[member].lock);
  }
  deadlocks_.push_back({std::move(finding)});
}

void DeadlockCheck::breakThrough(WorkerId member, Time now) {
  for (const std::uint8_t place : std::exchange(memberOf_[indexOf(member)], {}))
    deadlocks_[place].brokenAt = std::min(deadlocks_[place].brokenAt, now);
}

const Finding* DeadlockCheck::standingAt(Time time) const {
  for (const Deadlock& deadlock : deadlocks_ | std::views::reverse) {
    if (deadlock.finding.at <= time && time < deadlock.brokenAt) return &deadlock.finding;
  }
  return nullptr;
}

void DeadlockCheck::collect(std::vector<Finding>& findings) const {
  findings.append_range(deadlocks_ | std::views::transform(&Deadlock::finding));
}

}  // namespace locklab
