#include "core/run/director.h"

#include <algorithm>

namespace locklab {

using enum Signal::Type;

Director::Director(const RunHeader& run, const State& state, Engine& engine, Observer& observer,
                   Ledger& ledger)
    : run_(run), state_(state), engine_(engine), observer_(observer), ledger_(ledger) {
  const std::vector<Fault>& faults = run.scenario.faults;
  for (std::int32_t i = 0; i < std::ssize(faults); ++i) {
    if (faults[i].at) timed_.emplace(*faults[i].at, i);
  }
}

void Director::begin() {
  origin_ = engine_.startClock();
  for (std::size_t i = 0; i < state_.workers.size(); ++i) held_.push_back(go(workerAt(i)));
  advance(0s);
}

Signal Director::go(WorkerId worker) const {
  return {Go, worker, state_[worker].requestsSettled, origin_};
}

void Director::advance(Time now) {
  for (const Event& step : std::exchange(reached_, {})) {
    fire(run_.scenario.faults[step.value], step.value, now);
    held_.push_back({Proceed, step.worker});
  }
  while (!timed_.empty() && timed_.begin()->first <= now) {
    const std::int32_t index = timed_.extract(timed_.begin()).mapped();
    fire(run_.scenario.faults[index], index, now);
  }
  if (observer_.isActing()) return;
  for (const Signal& signal : std::exchange(held_, {})) engine_.signal(signal);
  bringBack(now);
}

Time Director::nextDueAt() const {
  Time next = timed_.empty() ? Time::max() : timed_.begin()->first;
  for (const auto& [worker, absence] : absences_) next = std::min(next, absence.until);
  return next;
}

void Director::fire(const Fault& fault, std::int32_t index, Time now) {
  const FaultKind kind = *fault.kind;
  WorkerId worker = fault.worker == WorkerId::Holder ? state_.holder() : fault.worker;
  if (!hitsOneWorker(kind) || !state_.has(worker)) worker = WorkerId::None;

  const bool hit = (!hitsOneWorker(kind) || worker != WorkerId::None) &&
                   apply(kind, worker, now, fault.lasts ? now + *fault.lasts : Time::max());
  ledger_.accept(Event{.at = now,
                       .worker = worker,
                       .value = toMilliseconds(fault.lasts.value_or(0s)),
                       .sequence = index,
                       .kind = hit ? Kind::FaultFired : Kind::FaultMissed}
                     .with(kind));
}

// A kill takes a moment to show in the history.
bool Director::isDead(WorkerId worker) const {
  const auto absence = absences_.find(worker);
  return state_[worker].health == Health::Dead ||
         (absence != absences_.end() && absence->second.kind == FaultKind::Kill);
}

bool Director::apply(FaultKind kind, WorkerId worker, Time now, Time until) {
  const auto absence = absences_.find(worker);
  switch (kind) {
    case FaultKind::Kill:
    case FaultKind::Pause: {
      const bool pausedLonger = absence != absences_.end() && absence->second.until >= until;
      if (isDead(worker) || (kind == FaultKind::Pause && pausedLonger)) return false;
      absences_[worker] = {kind, until};
      engine_.signal({kind == FaultKind::Kill ? Kill : Pause, worker});
      return true;
    }
    case FaultKind::Resume:
      if (!isDead(worker) && absence == absences_.end()) return false;
      absences_[worker] = {isDead(worker) ? FaultKind::Kill : FaultKind::Pause, now};
      return true;
    case FaultKind::Expire:
      // A ZooKeeper session is a lease even while it has no node.
      if (run_.lock.server != Server::ZooKeeper && state_.owner() != worker) return false;
      observer_.beginExpire(worker);
      return true;
    case FaultKind::ExpiryOff:
    case FaultKind::ExpiryOn:
      engine_.setExpiry(kind == FaultKind::ExpiryOn);
      observer_.beginExpiryChange(kind == FaultKind::ExpiryOn);
      return true;
  }
  return false;
}

void Director::bringBack(Time now) {
  std::erase_if(absences_, [&](const auto& entry) {
    const auto& [worker, absence] = entry;
    if (absence.until > now) return false;
    if (state_[worker].health == Health::Dead) {
      engine_.signal({Connect, worker});
      engine_.signal(go(worker));
      return true;
    }
    // Until its death is in the history, it is not known which requests are left.
    if (absence.kind == FaultKind::Kill) return false;
    engine_.signal({Resume, worker});
    return true;
  });
}

}  // namespace locklab
