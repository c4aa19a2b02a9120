#include "core/analysis/progress_check.h"

#include <algorithm>
#include <utility>

namespace locklab {

namespace {

/// Whether the answer only breaks a wait off, for it to begin again: MySQL has tired of it, or
/// a read has timed out behind a partition.
bool isInterrupted(const Event& answer, const State& state) {
  const WorkerState& worker = state[answer.worker];
  return answer.as<Status>() == Status::RolledBack
             ? blocks(answer.purpose) || isOfTheSale(answer)
             : answer.step == Step::Read && inDoubt(answer.as<Status>()) &&
                   contains(worker.cutFrom, worker.server);
}

}  // namespace

ProgressCheck::ProgressCheck(const RunHeader& header)
    : scenario_(header.scenario),
      hasLateCommits_(scenario_.hasLateCommits()),
      lock_(header.lock),
      fired_(scenario_.faults.size()),
      waiters_(scenario_.workerCount) {}

void ProgressCheck::add(const Event& event, const State& state, const Causes& causes) {
  if (lock_.isScripted() && state.has(event.worker)) noteScriptsSleep(event);
  if (isChange(event, state)) {
    quietSince_ = event.at;
    renewalsInQuiet_ = 0;
    if (isStuck()) episodes_.back().withdrawnAt = event.at;
  }
  if (!episodes_.empty() && !isStuck() &&
      (event.kind == Kind::Granted || event.kind == Kind::RequestEnded ||
       event.kind == Kind::RunEnded))
    episodes_.back().clearedAt = std::min(episodes_.back().clearedAt, event.at);
  switch (event.kind) {
    case Kind::RequestBegan:
    case Kind::TakeBegan:
    case Kind::StartedOver:
      waiters_[indexOf(event.worker)].hasWaited = false;
      waiters_[indexOf(event.worker)].deadline =
          event.detail != 0 ? std::optional{event.at + 1ms * event.value} : std::nullopt;
      break;
    case Kind::Called:
      if (event.detail == 0) waiters_[indexOf(event.worker)].step = event.step;
      // A try may take several calls, and begins with the first after a sleep.
      if (waiters_[indexOf(event.worker)].tryBeganAt == Time::max())
        waiters_[indexOf(event.worker)].tryBeganAt = event.at;
      break;
    case Kind::Answered:
      if (event.step != Step::Renew)
        waiters_[indexOf(event.worker)].asksAgain = isInterrupted(event, state);
      break;
    case Kind::EntryRenewed: renewalsInQuiet_ += event.worker == event.id.worker ? 1 : 0; break;
    case Kind::CutOff:
      if (auto& healsAt = waiters_[indexOf(event.worker)].healsAt; healsAt <= event.at)
        healsAt.reset();
      break;
    case Kind::Slept:
      waiters_[indexOf(event.worker)].hasWaited = true;
      if (event.as<Sleep>() == Sleep::UntilRetry && !lock_.isScripted()) {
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
    case Kind::Surveyed: confirm(event, state, causes); break;
    case Kind::RunEnded:
      if (!isStuck() && event.as<Ending>() != Ending::Finished && !isOver(state))
        unknownAt_ = event.at;
      break;
    default: break;
  }
}

bool ProgressCheck::isChange(const Event& event, const State& state) const {
  if (lock_.isDriven()) return isChangeOfALibrary(event);
  if (const auto answer = lock_.isScripted() ? isChangeOfAScript(event, state) : std::nullopt)
    return *answer;
  switch (event.kind) {
    case Kind::Called:
    case Kind::Answered:
    case Kind::Slept: {
      if (event.kind == Kind::Answered && event.as<Status>() == Status::Unanswered) return false;
      const WorkerState& worker = state[event.worker];
      if (event.kind == Kind::Answered ? isInterrupted(event, state)
                                       : waiters_[indexOf(event.worker)].asksAgain)
        return false;
      // A call that is merely too slow may still have been applied.
      if (event.kind == Kind::Answered && event.as<Status>() == Status::TimedOut &&
          !contains(worker.cutFrom, event.server))
        return true;
      if (isRenewedInVain(state))
        return worker.phase != Phase::Waiting && event.step != Step::Renew;
      // A call that times out behind a partition is sent again, to no more effect.
      const bool inVain = contains(worker.cutFrom, worker.server) &&
                          (event.kind != Kind::Answered || !isAnswer(event.as<Status>()));
      return worker.sleep != Sleep::UntilRetry && !inVain;
    }
    case Kind::EntryRenewed: return event.as<Lease>() != Lease::Ttl || !isRenewedInVain(state);
    case Kind::EntryCreated:
    case Kind::EntryRemoved:
      return !canNeverHaveAMajority(event.id.worker, state) ||
             event.id.serial != state[event.id.worker].take;
    case Kind::DataSet:
    case Kind::DataRemoved:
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
  if (static_cast<std::size_t>(event.number) < fired_.size()) fired_[event.number] = true;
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
  if (stopped) return !waiter.comesBack;
  // A library that is cut off may be trying to connect, which is no call.
  if (lock_.isDriven() && waitsForItsLibrary(worker) && contains(worker.cutFrom, *lock_.server))
    return !waiter.healsAt && (!waiter.deadline || worker.phase == Phase::Releasing);
  // ZooKeeper's client gives a write up in the end, and the release after it may get through.
  const bool goesOnToRelease = worker.isWriting && worker.server == Server::ZooKeeper &&
                               !(lock_.server && contains(worker.cutFrom, *lock_.server));
  return worker.isBlockedByPartition() && !waiter.healsAt && !goesOnToRelease;
}

// Every lock that is taken is kept by a watchdog, for a holder that cannot get on by itself.
bool ProgressCheck::isRenewedInVain(const State& state) const {
  if (!lock_.renews || lock_.isDriven() || (!state.expiry && !lock_.isScripted())) return false;
  auto entries = state.entries();
  return entries.begin() != entries.end() && std::ranges::all_of(entries, [&](const Item& entry) {
           return entry.lease == Lease::Ttl && isRenewedInVain(entry, state);
         });
}

bool ProgressCheck::isRenewedInVain(const Item& entry, const State& state) const {
  if (!state.has(entry.owner())) return false;
  const WorkerState& owner = state[entry.owner()];
  if (owner.health != Health::Running || contains(owner.cutFrom, *lock_.server) ||
      !owner.isCurrent(entry.id.request))
    return false;
  if (owner.hasAbandoned) return true;
  if (owner.holdOn(entry.lock) == nullptr) return false;
  if (owner.phase == Phase::Waiting) return owner.isBlocked && !state[owner.lock].entries.empty();
  return (owner.cutFrom != ServerSet::None && isOut(entry.owner(), state)) ||
         isBehindAnUncommittedSale(entry.owner(), state);
}

bool ProgressCheck::isBehindAnUncommittedSale(WorkerId id, const State& state) const {
  const WorkerState& worker = state[id];
  // With fencing, a read is an update too.
  const bool updates =
      worker.isWriting || (scenario_.fencing && waiters_[indexOf(id)].step == Step::Read);
  if (!hasLateCommits_ || !updates || worker.openCalls == 0 || worker.hasUncommitted) return false;
  const auto seller = std::ranges::find(state.workers, true, &WorkerState::hasUncommitted);
  if (seller == state.workers.end()) return false;
  const std::size_t index = seller - state.workers.begin();
  return isOut(workerAt(index), state) &&
         !(waiters_[index].healsAt && contains(seller->cutFrom, Server::MySql));
}

// Such a poller takes and gives back the other nodes for ever, which changes nothing.
bool ProgressCheck::canNeverHaveAMajority(WorkerId id, const State& state) const {
  if (lock_.rule != OwnerRule::Majority || !state.has(id) || state[id].phase != Phase::Waiting ||
      isOut(id, state))
    return false;
  ServerSet lost = state[id].cutFrom;
  for (const Item& entry : state.lockOf(id).entries) {
    const WorkerId owner = entry.owner();
    const bool isAbandoned =
        !state.has(owner) || isOut(owner, state) || !state[owner].isCurrent(entry.id.request) ||
        (state[owner].isBlocked && state[owner].take != entry.id.request.serial);
    if (entry.lease == Lease::None && isAbandoned) lost = lost | entry.server;
  }
  return std::ranges::count_if(
             lock_.servers(), [&](Server node) { return !contains(lost, node); }) < redlockMajority;
}

// With one such worker the lab makes an entry for it. Of several, it cannot tell which holds.
bool ProgressCheck::mayBeSilentlyHeld(const State& state) const {
  return lock_.rule == OwnerRule::RowLock && state.locks.front().entries.empty() &&
         std::ranges::count_if(state.workers, &WorkerState::maySilentlyHold) > 1;
}

bool ProgressCheck::canStillFire(const Fault& fault, const State& state) const {
  if (fault.at) return true;
  const Step step = fault.before ? *fault.before : *fault.after;
  const bool isRenewed = isRenewedInVain(state);
  if (isRenewed && state[fault.worker].entries > 0 && step == Step::Renew) return true;
  // ZooKeeper's client gives a call up behind a partition, and so passes its step again, or
  // after a write goes on to release.
  const WorkerState& worker = state[fault.worker];
  if (worker.health == Health::Running && worker.server == Server::ZooKeeper &&
      worker.openCalls > 0 &&
      (step == waiters_[indexOf(fault.worker)].step || (worker.isWriting && step == Step::Release)))
    return true;
  // Of the workers that wait, only those that try again go on passing steps.
  const bool triesAgain = (isRenewed && worker.phase == Phase::Waiting) ||
                          worker.sleep == Sleep::UntilRetry ||
                          waiters_[indexOf(fault.worker)].polls;
  const bool undoesTries = lock_.rule == OwnerRule::Majority;
  return !isOut(fault.worker, state) && triesAgain &&
         (step == Step::Acquire || step == Step::Wait || (undoesTries && step == Step::Release));
}

bool ProgressCheck::waitsForGood(WorkerId id, bool isRenewed, const State& state) const {
  const WorkerState& worker = state[id];
  const Waiter& waiter = waiters_[indexOf(id)];
  if (worker.health != Health::Running || waiter.healsAt) return false;
  if (isBehindAnUncommittedSale(id, state)) return true;
  if (lock_.isDriven()) return waitsForItsLibrary(worker);
  if (lock_.isScripted() && !waiter.polls) return worker.sleep.has_value();
  if (lock_.isScripted())
    return worker.phase != Phase::Holding &&
           waiter.confirmedAt > waiter.deadline.value_or(Time::min());
  if (isRenewed ? worker.phase != Phase::Waiting : !worker.sleep || worker.sleep == Sleep::UntilDue)
    return false;
  if (worker.sleep == Sleep::UntilNotified && !isRenewed) return true;
  // One that looks at its clock will give up, unless it has already let its deadline pass.
  if (waiter.deadline && worker.sleep != Sleep::UntilAnswered &&
      waiter.confirmedAt <= *waiter.deadline)
    return false;
  return !state.lockOf(id).entries.empty() || mayBeSilentlyHeld(state) ||
         lock_.rule == OwnerRule::Counter;
}

bool ProgressCheck::looksStuck(const State& state) const {
  const bool isRenewed = isRenewedInVain(state);
  bool anyWaiter = false;
  for (std::size_t i = 0; i < waiters_.size(); ++i) {
    // MySQL hears of a death behind a partition when that heals.
    if (lock_.isDatabaseLock() && waiters_[i].healsAt &&
        contains(state.workers[i].cutFrom, Server::MySql))
      return false;
    if (isOut(workerAt(i), state)) continue;
    if (!waitsForGood(workerAt(i), isRenewed, state)) return false;
    anyWaiter = true;
  }
  for (std::size_t i = 0; i < scenario_.faults.size(); ++i) {
    if (!fired_[i] && canStillFire(scenario_.faults[i], state)) return false;
  }
  // A lease in a sorted set that has ended stays there, unless someone wants the lock.
  const auto willEnd = [&](const Item& entry) {
    return state.isExpiring(entry) && !isKeptAliveByALibrary(entry) &&
           (entry.lease != Lease::Deadline ||
            std::ranges::any_of(state.workers, [&](const WorkerState& worker) {
              return worker.phase == Phase::Waiting && worker.lock == entry.lock;
            }));
  };
  const auto hasExpiringData = [&](const LockState& lock) {
    return std::ranges::any_of(lock.data, willEnd);
  };
  if (lock_.isForeign() && std::ranges::any_of(state.locks, hasExpiringData)) return false;
  return anyWaiter && (isRenewed || std::ranges::none_of(state.entries(), willEnd));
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

void ProgressCheck::confirm(const Event& survey, const State& state, const Causes& causes) {
  if (isStuck() || survey.since() < quietSince_ || !looksStuck(state)) return;
  // Two renewals show that they come often enough.
  const bool isRenewed = isRenewedInVain(state);
  const auto isRenewedLately = [&](const Item& entry) { return entry.ttlSetAt > quietSince_; };
  const bool areRenewalsShown = isRenewed &&
                                renewalsInQuiet_ >= 2 * std::ranges::distance(state.entries()) &&
                                std::ranges::all_of(state.entries(), isRenewedLately);
  if ((isRenewed && !areRenewalsShown) || (mayBeSilentlyHeld(state) && survey.value == 0)) return;

  std::vector<WorkerId> waiting;
  for (std::size_t i = 0; i < waiters_.size(); ++i) {
    if (isOut(workerAt(i), state)) continue;
    if (lock_.isDriven() && survey.since() < endOfBenefitOfDoubt(workerAt(i), state)) return;
    // A blocked call needs no more evidence than that the lock is another request's.
    const WorkerState& worker = state.workers[i];
    const Hold* outer = lock_.isDatabaseLock() ? worker.holdOn(worker.lock) : nullptr;
    const bool isOwner =
        state[worker.lock].backs({workerAt(i), outer != nullptr ? outer->take : worker.take});
    const bool blocked = isRenewed || lock_.isDriven() ||
                         isBehindAnUncommittedSale(workerAt(i), state) ||
                         (worker.sleep == Sleep::UntilAnswered && (!isOwner || lock_.isScripted()));
    // MySQL refuses the call that closes a cycle, and that answer may be on its way.
    if (lock_.rule == OwnerRule::NamedLock &&
        !causes.waitGraph(state).cycleThrough(workerAt(i)).empty())
      return;
    if (!blocked && waiters_[i].confirmedAt < quietSince_) return;
    if (waiters_[i].polls && !pollsInVain(workerAt(i))) return;
    waiting.push_back(workerAt(i));
  }
  Cause cause = causes.ofStuck(waiting, state);
  episodes_.push_back({{FindingKind::Stuck, quietSince_, std::move(waiting), std::move(cause)}});
}

const ProgressCheck::Episode* ProgressCheck::lastEpisodeAt(Time time) const {
  const auto beginning = [](const Episode& episode) { return episode.finding.at; };
  const auto later = std::ranges::upper_bound(episodes_, time, {}, beginning);
  return later == episodes_.begin() ? nullptr : &*std::prev(later);
}

const Finding* ProgressCheck::findingAt(Time time) const {
  const Episode* episode = lastEpisodeAt(time);
  return episode != nullptr && (time < episode->withdrawnAt || episode->withdrawnAt == Time::max())
             ? &episode->finding
             : nullptr;
}

Verdict ProgressCheck::verdictAt(Time time) const {
  if (findingAt(time) != nullptr) return Verdict::Violated;
  if (const Episode* episode = lastEpisodeAt(time); episode != nullptr && time < episode->clearedAt)
    return Verdict::Unknown;
  return unknownAt_ && *unknownAt_ <= time ? Verdict::Unknown : Verdict::Ok;
}

}  // namespace locklab
