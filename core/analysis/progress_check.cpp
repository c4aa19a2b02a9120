#include "core/analysis/progress_check.h"

#include <algorithm>
#include <utility>

#include "core/text/phrases.h"

namespace locklab {

ProgressCheck::ProgressCheck(const Scenario& scenario)
    : scenario_(scenario), fired_(scenario.faults.size()), waiters_(scenario.workerCount) {}

void ProgressCheck::add(const Event& event, const State& state) {
  if (isChange(event, state)) {
    quietSince_ = event.at;
    if (isStuck()) episodes_.back().withdrawnAt = event.at;
  }
  switch (event.kind) {
    case Kind::Called:
      // A try may take several calls, and begins with the first after a sleep.
      if (waiters_[indexOf(event.worker)].tryBeganAt == Time::max())
        waiters_[indexOf(event.worker)].tryBeganAt = event.at;
      break;
    case Kind::CutOff:
      if (auto& healsAt = waiters_[indexOf(event.worker)].healsAt; healsAt <= event.at)
        healsAt.reset();
      break;
    case Kind::Slept:
      if (event.as<Sleep>() == Sleep::UntilRetry) {
        Waiter& waiter = waiters_[indexOf(event.worker)];
        const Time began = std::exchange(waiter.tryBeganAt, Time::max());
        if (began != Time::max()) waiter.confirmedAt = began;
      }
      break;
    case Kind::Probed: waiters_[indexOf(event.worker)].confirmedAt = event.since(); break;
    case Kind::Joined:
      if (auto& healsAt = waiters_[indexOf(event.worker)].healsAt; healsAt <= event.at)
        healsAt.reset();
      [[fallthrough]];
    case Kind::Resumed: waiters_[indexOf(event.worker)].comesBack = false; break;
    case Kind::FaultFired:
    case Kind::FaultMissed: noteFault(event, state); break;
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
    case Kind::Slept: {
      if (event.kind == Kind::Answered && event.as<Status>() == Status::Unanswered) return false;
      const WorkerState& worker = state[event.worker];
      // A call that times out behind a partition is sent again, to no more effect.
      const bool inVain = contains(worker.cutFrom, worker.server) &&
                          (event.kind != Kind::Answered || !isAnswer(event.as<Status>()));
      return worker.sleep != Sleep::UntilRetry && !inVain;
    }
    case Kind::Heartbeat:
    case Kind::Probed:
    case Kind::Surveyed:
    case Kind::StockSeen:
    case Kind::FaultMissed:
    case Kind::RunEnded: return false;
    default: return true;
  }
}

void ProgressCheck::noteFault(const Event& event, const State& state) {
  if (static_cast<std::size_t>(event.sequence) < fired_.size()) fired_[event.sequence] = true;
  if (event.kind == Kind::FaultMissed || indexOf(event.worker) >= waiters_.size()) return;
  Waiter& waiter = waiters_[indexOf(event.worker)];
  bool& comesBack = waiter.comesBack;
  switch (event.as<FaultKind>()) {
    case FaultKind::Kill:
    case FaultKind::Pause: comesBack = event.value > 0; break;
    case FaultKind::KillProcess:
      for (std::size_t i = 0; i < waiters_.size(); ++i) {
        if (scenario_.inSameProcess(workerAt(i), event.worker))
          waiters_[i].comesBack = event.value > 0;
      }
      break;
    case FaultKind::Partition:
      // The event's length is rounded up, and the healing must not seem early.
      if (event.value > 0)
        waiter.healsAt =
            std::max(waiter.healsAt.value_or(Time{}), event.at + 1ms * (event.value - 1));
      break;
    case FaultKind::Resume:
      comesBack = state[event.worker].health != Health::Running;
      if (state[event.worker].cutFrom != ServerSet::None) waiter.healsAt = event.at;
      break;
    default: break;
  }
}

bool ProgressCheck::isOut(WorkerId id, const State& state) const {
  const WorkerState& worker = state[id];
  if (worker.phase == Phase::Finished) return true;
  const bool stopped = worker.health == Health::Dead || worker.health == Health::Paused;
  const Waiter& waiter = waiters_[indexOf(id)];
  return stopped ? !waiter.comesBack : worker.isBlockedByPartition() && !waiter.healsAt;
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
    if (worker.health != Health::Running || !worker.sleep || worker.sleep == Sleep::UntilDue ||
        waiters_[i].healsAt)
      return false;
    if (worker.sleep != Sleep::UntilNotified && state.entries.empty()) return false;
    anyWaiter = true;
  }
  for (std::size_t i = 0; i < scenario_.faults.size(); ++i) {
    if (!fired_[i] && canStillFire(scenario_.faults[i], state)) return false;
  }
  return anyWaiter && std::ranges::none_of(state.entries, [&](const Entry& entry) {
           return state.isExpiring(entry);
         });
}

bool ProgressCheck::isOver(const State& state) const {
  for (std::size_t i = 0; i < waiters_.size(); ++i, lastBusy_ = (lastBusy_ + 1) % waiters_.size()) {
    if (!isOut(workerAt(lastBusy_), state)) return false;
  }
  for (std::size_t i = 0; i < scenario_.faults.size(); ++i) {
    const Fault& fault = scenario_.faults[i];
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
    // A blocked call needs no more evidence than that the lock is another request's.
    const Entry* owners = state.ownersEntry();
    const bool isOwner =
        owners != nullptr && owners->name.id == RequestId{workerAt(i), state.workers[i].serial};
    const bool blocked = state.workers[i].sleep == Sleep::UntilAnswered && !isOwner;
    if (!blocked && waiters_[i].confirmedAt < quietSince_) return;
    waiting.push_back(workerAt(i));
  }
  const Message text = explain(state, waiting.front());
  episodes_.push_back({{FindingKind::Stuck, quietSince_, std::move(waiting), text}});
}

Message ProgressCheck::explain(const State& state, WorkerId waiter) const {
  const Entry* entry = state.entries.empty()            ? nullptr
                       : state.ownersEntry() != nullptr ? state.ownersEntry()
                                                        : &state.entries.front();
  WorkerId owner = entry != nullptr ? entry->owner() : WorkerId::None;
  // A lock inside a process has no entry.
  for (const WorkerId holder : state.holders) {
    if (entry == nullptr && state.removed.empty() && scenario_.inSameProcess(holder, waiter))
      owner = holder;
  }
  Phrase cause = phrase::stuckOrphan;
  if (!state.has(owner)) {
    cause = entry != nullptr ? phrase::stuckStranger : phrase::stuckFreeLock;
  } else if (state[owner].health != Health::Running) {
    cause = state[owner].health == Health::Dead ? phrase::stuckDeadOwner : phrase::stuckPausedOwner;
  } else if (state[owner].isBlockedByPartition()) {
    cause = phrase::stuckCutOffOwner;
  } else if (owner == waiter) {
    cause = phrase::stuckBehindItself;
  }
  return {cause, {owner, waiter, entry != nullptr ? shortName(entry->name) : ""}};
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
