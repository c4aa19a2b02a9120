#include "core/analysis/fault_log.h"

#include <algorithm>

#include "core/analysis/cause_phrases.h"

namespace locklab {
namespace {

bool begins(const Event& call, Step step) {
  return call.kind == Kind::Called &&
         (call.step == step || (step == Step::Read && readsStock(call)));
}

/// The second trip of a fenced read or write on ZooKeeper is no step of its own, nor is a BEGIN.
bool isFollowUp(const Event& call) {
  return (call.server == Server::ZooKeeper || call.purpose == Purpose::Look) && isOfTheSale(call) &&
         !readsStock(call) && !writesStock(call);
}

/// Whether nothing that is done to the worker can matter any more.
bool isDone(const WorkerState& worker) {
  return worker.phase == Phase::Finished && worker.entries == 0;
}

bool hasATarget(const Fault& fault, const State& state, const Scenario& scenario) {
  if (!state.has(fault.worker)) return true;
  if (fault.kind == FaultKind::KillProcess) {
    for (std::size_t i = 0; i < state.workers.size(); ++i) {
      if (scenario.inSameProcess(workerAt(i), fault.worker) && !isDone(state.workers[i]))
        return true;
    }
  }
  const WorkerState& worker = state[fault.worker];
  if (fault.kind == FaultKind::Expire && worker.health == Health::Dead) return worker.entries > 0;
  return !isDone(worker);
}

bool changesLinksOrClock(FaultKind kind) {
  return kind == FaultKind::Partition || kind == FaultKind::Delay || kind == FaultKind::ClockJump;
}

}  // namespace

FaultLog::FaultLog(const Scenario& scenario)
    : outcomes_(scenario.faults.size()), steps_(scenario.workerCount) {}

void FaultLog::add(const Event& event, const State& state, const Scenario& scenario) {
  if (event.kind == Kind::Called && nodeNumber(event.server) <= 1 && !isFollowUp(event)) {
    auto& steps = steps_[indexOf(event.worker)];
    ++steps[static_cast<std::size_t>(event.step)];
    if (event.step != Step::Read && readsStock(event))
      ++steps[static_cast<std::size_t>(Step::Read)];
  } else if (event.kind == Kind::FaultFired || event.kind == Kind::FaultMissed) {
    return noteFault(event, state, scenario);
  } else if (event.kind == Kind::MoveMissed) {
    const std::int32_t number = std::min(event.value, INT32_MAX - 1) + 1;
    missedMove_ = {number, {phrase::moveMissed, {number}}};
  } else if (event.kind == Kind::RunEnded) {
    return noteEnd(event, scenario);
  }

  if (!pending_.empty()) notePendingHits(event);
}

void FaultLog::notePendingHits(const Event& event) {
  std::erase_if(pending_, [&](const Event& fired) {
    if (fired.worker != event.worker) return false;
    const bool isLoss = losesACall(fired.as<FaultKind>());
    const bool stillLasts = fired.value == 0 || event.at < fired.at + 1ms * fired.value;
    const bool hit = isLoss ? begins(event, fired.step) : event.kind == Kind::Joined && stillLasts;
    outcomes_[fired.number].hit = hit;
    return hit || (isLoss && event.kind == Kind::Died);
  });
}

void FaultLog::noteFault(const Event& event, const State& state, const Scenario& scenario) {
  Fault fault = faultIn(event);
  const bool fired = event.kind == Kind::FaultFired;
  if (fired && event.number < 0) {
    if (fault.before && state.has(fault.worker)) {
      fault.nth = steps_[indexOf(fault.worker)][static_cast<std::size_t>(*fault.before)] + 1;
    } else {
      fault.at =
          std::min<Time>(std::chrono::ceil<std::chrono::milliseconds>(event.at), longestDuration);
    }
    clicks_.push_back(std::move(fault));
    return;
  }
  if (static_cast<std::size_t>(event.number) >= outcomes_.size()) return;

  const bool hasTarget = fired && hasATarget(fault, state, scenario);
  const bool isDead = state.has(fault.worker) && state[fault.worker].health == Health::Dead;
  const bool isPending = losesACall(*fault.kind) || (isDead && changesLinksOrClock(*fault.kind));
  outcomes_[event.number] = {event.at, hasTarget && !isPending};
  if (hasTarget && isPending) pending_.push_back(event);
}

void FaultLog::noteEnd(const Event& event, const Scenario& scenario) {
  // What was lost of a recording may have held any of them.
  if (event.as<Ending>() == Ending::CutShort) return;
  for (std::int32_t i = 0; i < std::ssize(outcomes_); ++i) {
    const auto& [firedAt, hit] = outcomes_[i];
    if (hit) continue;
    const Fault& fault = scenario.faults[i];
    Message text{phrase::faultStepNotReached,
                 {i + 1, std::string{nameOf(*fault.kind)}, fault.worker}};
    if (const std::optional<Time> at = firedAt ? firedAt : fault.at) {
      text.phrase = firedAt ? phrase::faultHitNothing : phrase::faultTooLate;
      text.arguments.back() = Moment{*at};
    }
    missed_.push_back({i + 1, std::move(text)});
  }
}

}  // namespace locklab
