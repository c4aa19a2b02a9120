#include "core/run/director.h"

#include <algorithm>

#include "core/recipes/catalogue.h"
#include "core/run/fault_commands.h"
#include "core/scenario/random.h"

namespace locklab {

using enum Signal::Type;

Director::Director(const RunHeader& run, const State& state, Engine& engine, Observer& observer,
                   Account& account)
    : run_(run), state_(state), engine_(engine), observer_(observer), account_(account) {
  const std::vector<Fault>& faults = run.scenario.faults;
  for (std::int32_t i = 0; i < std::ssize(faults); ++i) {
    if (faults[i].at) timed_.emplace(*faults[i].at, i);
  }
  // Pollers that leave the barrier together retry in step, and the lock idles for most of each
  // pause.
  constexpr Duration usualGap = 125us;
  const Scenario& scenario = run.scenario;
  if (recipeOf(scenario).has(RecipeInfo::Polls) && !scenario.moves &&
      !scenario.anyWorker([](const Workload& own) { return own.start > 0s; }) &&
      scenario.stagger == 0s)
    spread_ = std::min(scenario.retry, usualGap * (scenario.workerCount - 1));
}

void Director::begin() {
  origin_ = engine_.startClock();
  for (std::size_t i = 0; i < state_.workers.size(); ++i) held_.push_back({Go, workerAt(i)});
  advance(0s);
}

Signal Director::go(WorkerId worker) const {
  return {Go,
          worker,
          state_[worker].requestsSettled,
          origin_ + draw({{}, spread_}, run_.scenario.seedOf(Draw::Think, worker, 0)),
          conditionOf(worker),
          mover_.isInCharge()};
}

// On a sampled server, what such a fault is about to hit may not have been seen yet.
bool Director::needsAFreshAccount(Time now) {
  constexpr Duration longestWait = 50ms;
  const auto endsALeaseNow = [&](const auto& timed) {
    return endsALease(*run_.scenario.faults[timed.second].kind);
  };
  if (reached_.empty() && std::none_of(timed_.begin(), timed_.upper_bound(now), endsALeaseNow))
    return false;
  if (!waitingSince_) waitingSince_ = now;
  if (!observer_.hasCaughtUpWith(*waitingSince_) && now < *waitingSince_ + longestWait) return true;
  waitingSince_.reset();
  return false;
}

void Director::advance(Time now) {
  if (run_.isSampled && needsAFreshAccount(now)) return;
  for (const Event& step : std::exchange(reached_, {})) {
    fire(run_.scenario.faults[step.value], step.value, now);
    held_.push_back({Proceed, step.worker});
  }
  while (!timed_.empty() && timed_.begin()->first <= now) {
    const std::int32_t index = timed_.extract(timed_.begin()).mapped();
    fire(run_.scenario.faults[index], index, now);
  }
  if (observer_.isActing()) return;
  for (const Signal& signal : std::exchange(held_, {}))
    engine_.signal(signal.type == Go ? go(signal.worker) : signal);
  mover_.advance(now);
  endEffects(now);
  bringBack(now);
}

Time Director::nextDueAt() const {
  Time next = std::min(mover_.nextDueAt(), timed_.empty() ? Time::max() : timed_.begin()->first);
  for (const auto& [worker, absence] : absences_) next = std::min(next, absence.until);
  for (const Effect& effect : effects_) next = std::min(next, effect.until);
  return next;
}

void Director::fire(Fault fault, std::int32_t index, Time now) {
  if (fault.worker == WorkerId::Holder) fault.worker = state_.holder();
  if (!hitsOneWorker(*fault.kind) || !state_.has(fault.worker)) fault.worker = WorkerId::None;
  const bool hit =
      (!hitsOneWorker(*fault.kind) || fault.worker != WorkerId::None) && apply(fault, now);

  Event fired = faultEvent(fault, index);
  fired.at = now;
  if (!hit) fired.kind = Kind::FaultMissed;
  account_.accept(fired);
}

// A kill takes a moment to show in the history.
bool Director::isDead(WorkerId worker) const {
  const auto absence = absences_.find(worker);
  return state_[worker].health == Health::Dead ||
         (absence != absences_.end() && absence->second.kind == FaultKind::Kill);
}

bool Director::apply(const Fault& fault, Time now) {
  const FaultKind kind = *fault.kind;
  const Time until = fault.lasts ? now + *fault.lasts : Time::max();
  const auto tell = [&](Signal::Type type) {
    if (isDead(fault.worker)) return false;
    engine_.signal({type, fault.worker, static_cast<std::int32_t>(fault.before.value_or(Step{}))});
    return true;
  };
  switch (kind) {
    case FaultKind::Kill:
    case FaultKind::KillProcess:
    case FaultKind::Pause: return stop(kind, fault.worker, until);
    case FaultKind::Resume: return resume(fault.worker, now);
    case FaultKind::Expire:
    case FaultKind::Remove: return endLease(fault);
    case FaultKind::Partition:
    case FaultKind::Delay:
    case FaultKind::ClockJump: return affect(fault, until);
    case FaultKind::LoseRequest: return tell(LoseRequest);
    case FaultKind::LoseReply: return tell(LoseReply);
    case FaultKind::Disconnect: return tell(Disconnect);
    case FaultKind::Abandon: return state_[fault.worker].isInARequest() && tell(Abandon);
    case FaultKind::ExpiryOff:
    case FaultKind::ExpiryOn:
      engine_.setExpiry(kind == FaultKind::ExpiryOn);
      observer_.beginExpiryChange(kind == FaultKind::ExpiryOn);
      return true;
    case FaultKind::RestartServer:
    case FaultKind::CutReplica:
    case FaultKind::Failover: break;
  }
  if (!engine_.hitServer(kind, fault.server.value_or(Server::Redis))) return false;
  observer_.expectOutage();
  return true;
}

bool Director::stop(FaultKind kind, WorkerId worker, Time until) {
  if (kind == FaultKind::KillProcess) {
    bool anyAlive = false;
    for (std::size_t i = 0; i < state_.workers.size(); ++i) {
      if (!run_.scenario.inSameProcess(workerAt(i), worker)) continue;
      anyAlive = anyAlive || !isDead(workerAt(i));
      absences_[workerAt(i)] = {FaultKind::Kill, until};
    }
    engine_.signal({KillProcess, worker});
    return anyAlive || until != Time::max();
  }
  const auto absence = absences_.find(worker);
  const bool pausedLonger = absence != absences_.end() && absence->second.until >= until;
  if (isDead(worker) || (kind == FaultKind::Pause && pausedLonger)) return false;
  absences_[worker] = {kind, until};
  engine_.signal({kind == FaultKind::Kill ? Kill : Pause, worker});
  return true;
}

bool Director::resume(WorkerId worker, Time now) {
  bool hit = isDead(worker) || absences_.contains(worker);
  if (hit) absences_[worker] = {isDead(worker) ? FaultKind::Kill : FaultKind::Pause, now};
  for (Effect& effect : effects_) {
    if (effect.worker != worker || effect.change.cutFrom == ServerSet::None) continue;
    effect.until = now;
    hit = true;
  }
  return hit;
}

bool Director::endLease(const Fault& fault) {
  const bool inAnyCase = fault.kind == FaultKind::Expire && run_.lock.isLeasedBySession();
  const auto isHit = [&](const Item& entry) {
    return entry.owner() == fault.worker && isHitBy(*fault.kind, entry, run_);
  };
  if (!inAnyCase && std::ranges::none_of(state_.entries(), isHit)) return false;
  observer_.beginRemoval(fault.worker, *fault.kind);
  return true;
}

bool Director::affect(const Fault& fault, Time until) {
  Condition change;
  if (fault.kind == FaultKind::Partition) change.cutFrom = fault.from.value_or(ServerSet::All);
  if (fault.kind == FaultKind::Delay) change.extraLatency = *fault.by;
  if (fault.kind == FaultKind::ClockJump) change.clockOffset = *fault.by;
  effects_.push_back({fault.worker, change, until});
  engine_.signal(
      {.type = SetCondition, .worker = fault.worker, .condition = conditionOf(fault.worker)});
  return true;
}

Condition Director::conditionOf(WorkerId worker) const {
  Condition sum;
  for (const Effect& effect : effects_) {
    if (effect.worker != worker) continue;
    sum = {sum.extraLatency + effect.change.extraLatency,
           sum.clockOffset + effect.change.clockOffset, sum.cutFrom | effect.change.cutFrom};
  }
  return sum;
}

void Director::endEffects(Time now) {
  for (auto effect = effects_.begin(); effect != effects_.end();) {
    if (effect->until > now) {
      ++effect;
      continue;
    }
    const WorkerId worker = effect->worker;
    const bool wasPartition = effect->change.cutFrom != ServerSet::None;
    effect = effects_.erase(effect);
    // The dead record nothing, but it is now that their servers hear of the death.
    if (wasPartition && isDead(worker)) {
      Event healed{.at = now,
                   .worker = worker,
                   .value = static_cast<std::int32_t>(conditionOf(worker).cutFrom),
                   .kind = Kind::CutOff};
      account_.accept(healed);
    }
    engine_.signal({.type = SetCondition, .worker = worker, .condition = conditionOf(worker)});
  }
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
