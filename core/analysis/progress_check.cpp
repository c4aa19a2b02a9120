#include "core/analysis/progress_check.h"

#include <algorithm>

#include "core/text/phrases.h"

namespace locklab {
namespace {

Message explain(const State& state, WorkerId waiter) {
  if (state.entries.empty()) return {phrase::stuckFreeLock, {WorkerId::None, waiter}};
  const Entry& entry = state.entries.front();
  Phrase cause = phrase::stuckOrphan;
  if (!state.has(entry.owner())) {
    cause = phrase::stuckStranger;
  } else if (state[entry.owner()].health == Health::Dead) {
    cause = phrase::stuckDeadOwner;
  } else if (state[entry.owner()].health == Health::Paused) {
    cause = phrase::stuckPausedOwner;
  }
  return {cause, {entry.owner(), waiter, shortName(entry.name)}};
}

}  // namespace

ProgressCheck::ProgressCheck(const Scenario& scenario)
    : faults_(scenario.faults), fired_(faults_.size()), waiters_(scenario.workerCount) {}

void ProgressCheck::add(const Event& event, const State& state) {
  if (isChange(event, state)) {
    quietSince_ = event.at;
    if (isStuck()) episodes_.back().withdrawnAt = event.at;
  }
  switch (event.kind) {
    case Kind::Called: waiters_[indexOf(event.worker)].tryBeganAt = event.at; break;
    case Kind::Slept:
      if (event.as<Sleep>() == Sleep::UntilRetry) {
        waiters_[indexOf(event.worker)].confirmedAt = waiters_[indexOf(event.worker)].tryBeganAt;
      }
      break;
    case Kind::Probed: waiters_[indexOf(event.worker)].confirmedAt = event.since(); break;
    case Kind::Joined:
    case Kind::Resumed: waiters_[indexOf(event.worker)].comesBack = false; break;
    case Kind::FaultFired:
    case Kind::FaultMissed: noteFault(event); break;
    case Kind::Surveyed: confirm(event, state); break;
    case Kind::RunEnded:
      if (!isStuck() && !isOver(state)) unknownAt_ = event.at;
      break;
    default: break;
  }
}

bool ProgressCheck::isChange(const Event& event, const State& state) const {
  switch (event.kind) {
    case Kind::Called:
    case Kind::Answered:
    case Kind::Slept: return state[event.worker].sleep != Sleep::UntilRetry;
    case Kind::Heartbeat:
    case Kind::Probed:
    case Kind::Surveyed:
    case Kind::StockSeen:
    case Kind::FaultMissed:
    case Kind::RunEnded: return false;
    default: return true;
  }
}

void ProgressCheck::noteFault(const Event& event) {
  if (static_cast<std::size_t>(event.sequence) < fired_.size()) fired_[event.sequence] = true;
  if (event.kind == Kind::FaultMissed || indexOf(event.worker) >= waiters_.size()) return;
  bool& comesBack = waiters_[indexOf(event.worker)].comesBack;
  switch (event.as<FaultKind>()) {
    case FaultKind::Kill:
    case FaultKind::Pause: comesBack = event.value > 0; break;
    case FaultKind::Resume: comesBack = true; break;
    default: break;
  }
}

bool ProgressCheck::isOut(WorkerId id, const State& state) const {
  const WorkerState& worker = state[id];
  if (worker.phase == Phase::Finished) return true;
  const bool stopped = worker.health == Health::Dead || worker.health == Health::Paused;
  return stopped && !waiters_[indexOf(id)].comesBack;
}

bool ProgressCheck::canStillFire(const Fault& fault, const State& state) const {
  if (fault.at) return true;
  // Of the workers that wait, only a poller goes on passing steps.
  const Step step = fault.before ? *fault.before : *fault.after;
  return !isOut(fault.worker, state) && state[fault.worker].sleep == Sleep::UntilRetry &&
         (step == Step::Acquire || step == Step::Wait);
}

bool ProgressCheck::looksStuck(const State& state) const {
  bool anyWaiter = false;
  for (std::size_t i = 0; i < waiters_.size(); ++i) {
    if (isOut(workerAt(i), state)) continue;
    const WorkerState& worker = state.workers[i];
    if (worker.health != Health::Running || !worker.sleep) return false;
    if (worker.sleep == Sleep::UntilRetry && state.entries.empty()) return false;
    anyWaiter = true;
  }
  for (std::size_t i = 0; i < faults_.size(); ++i) {
    if (!fired_[i] && canStillFire(faults_[i], state)) return false;
  }
  return anyWaiter && std::ranges::none_of(state.entries, [&](const Entry& entry) {
           return state.isExpiring(entry);
         });
}

bool ProgressCheck::isOver(const State& state) const {
  for (std::size_t i = 0; i < waiters_.size(); ++i) {
    if (!isOut(workerAt(i), state)) return false;
  }
  for (std::size_t i = 0; i < faults_.size(); ++i) {
    const Fault& fault = faults_[i];
    if (!fired_[i] && fault.kind == FaultKind::Resume &&
        state[fault.worker].phase != Phase::Finished) {
      return false;
    }
  }
  return true;
}

void ProgressCheck::confirm(const Event& survey, const State& state) {
  if (isStuck() || survey.since() < quietSince_ || !looksStuck(state)) return;
  std::vector<WorkerId> waiting;
  for (std::size_t i = 0; i < waiters_.size(); ++i) {
    if (isOut(workerAt(i), state)) continue;
    if (waiters_[i].confirmedAt < quietSince_) return;
    waiting.push_back(workerAt(i));
  }
  const Message text = explain(state, waiting.front());
  episodes_.push_back({{FindingKind::Stuck, quietSince_, std::move(waiting), text}});
}

const Finding* ProgressCheck::findingAt(Time time) const {
  const auto beginning = [](const Episode& episode) { return episode.finding.at; };
  const auto later = std::ranges::upper_bound(episodes_, time, {}, beginning);
  if (later == episodes_.begin()) return nullptr;
  const Episode& episode = *std::prev(later);
  return time < episode.withdrawnAt || episode.withdrawnAt == Time::max() ? &episode.finding
                                                                          : nullptr;
}

Verdict ProgressCheck::verdictAt(Time time) const {
  if (findingAt(time) != nullptr) return Verdict::Violated;
  return unknownAt_ && *unknownAt_ <= time ? Verdict::Unknown : Verdict::Ok;
}

}  // namespace locklab
