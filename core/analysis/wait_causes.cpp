// What keeps a worker waiting: the part of Causes for stuck runs, and those that were ended early.

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/analysis/cause_phrases.h"
#include "core/analysis/causes.h"
#include "core/history/names.h"

namespace locklab {
namespace {

constexpr std::size_t mostWaitsTold = 4;

std::string numbersOf(const std::vector<WorkerId>& workers) {
  return fmt::format("{}", fmt::join(workers | std::views::transform(number), ", "));
}

/// Whether the entry is of a request that still runs, and only waits for something else.
bool isOfAWaiter(const Item& entry, const State& state) {
  if (!state.has(entry.owner())) return false;
  const WorkerState& owner = state[entry.owner()];
  const bool waitsElsewhere =
      std::ranges::contains(owner.holds, Hold{entry.lock, entry.id.request.serial}) &&
      (owner.phase == Phase::Waiting || owner.isWriting);
  return waitsElsewhere && owner.health == Health::Running && !owner.isBlockedByPartition();
}

Phrase stuckWithLock(Phrase fate) {
  return fate == phrase::fateDied        ? phrase::stuckDeadOwner
         : fate == phrase::fateAbandoned ? phrase::stuckAbandoned
         : fate == phrase::fatePaused    ? phrase::stuckPausedOwner
                                         : phrase::stuckCutOffOwner;
}

}  // namespace

Cause Causes::blameOwner(Phrase phrase, const Item& entry, WorkerId waiter, Phrase fate) const {
  return {{phrase, {entry.owner(), waiter, shortName((*texts_)[entry.name]), Clause{{fate}}}},
          {entry.owner()}};
}

Cause Causes::ofDeadlock(const std::vector<WorkerId>& cycle, const State& state) const {
  std::vector<WorkerId> blames = cycle;
  std::ranges::sort(blames);
  if (cycle.size() == 1)
    return {{phrase::deadlockWithItself, {cycle[0], nameOf(state[cycle[0]].lock)}}, blames};
  std::optional<Message> waits;
  for (std::size_t i = 0; i < std::min(cycle.size(), mostWaitsTold); ++i) {
    const WorkerId next = cycle[(i + 1) % cycle.size()];
    const LockId lock = state[cycle[i]].lock;
    Message wait{
        state[next].holdOn(lock) != nullptr ? phrase::waitsForHold : phrase::waitsBehindWriter,
        {cycle[i], nameOf(lock), next}};
    waits = waits ? Message{phrase::andThen, {Clause{*waits}, Clause{wait}}} : wait;
  }
  if (cycle.size() > mostWaitsTold)
    waits = Message{phrase::andMoreWaits,
                    {Clause{*waits}, static_cast<std::int64_t>(cycle.size() - mostWaitsTold)}};
  return {{phrase::deadlock, {Clause{*waits}}}, blames};
}

// Some of the waiters only wait for others of them, so the cause is that of one that does not.
Cause Causes::ofStuck(const std::vector<WorkerId>& waiters, const State& state) const {
  for (const WorkerId waiter : waiters) {
    std::vector<WorkerId> cycle = waitGraph(state).cycleThrough(waiter);
    if (cycle.empty()) continue;
    const Cause deadlock = ofDeadlock(cycle, state);
    return {joined(deadlock.text, {phrase::stuckDeadlocked, {waiter}}), deadlock.blames};
  }
  for (const WorkerId waiter : waiters) {
    if (state[waiter].phase != Phase::Waiting) {
      if (const auto cause = explainUncommitted(waiter, state)) return *cause;
    } else if (const auto cause = explainWait(waiter, waiter == waiters.back(), state)) {
      return {about(state[waiter].lock, cause->text), cause->blames};
    }
  }
  const Step step = state[waiters.front()].phase == Phase::Waiting ? Step::Acquire : Step::Release;
  return {{lock_.isDriven() ? phrase::stuckInLibrary : phrase::stuckUnknown,
           {WorkerId::None, waiters.front(), std::string{locklab::nameOf(step)}}}};
}

std::optional<Cause> Causes::explainWatchCycle(WorkerId waiter, const State& state) const {
  std::vector<WorkerId> chain;
  while (!std::ranges::contains(chain, waiter)) {
    const WorkerState& worker = state[waiter];
    const Item* next =
        worker.watched ? state.lockOf(waiter).findEntry(worker.watched->item.number) : nullptr;
    if (worker.phase != Phase::Waiting || next == nullptr || !state.has(next->owner()) ||
        next->id.request.serial != state[next->owner()].take || fateOf(next->id.request, state))
      return {};
    chain.push_back(std::exchange(waiter, next->owner()));
  }
  chain.erase(chain.begin(), std::ranges::find(chain, waiter));
  if (chain.size() < 2) return {};
  Cause cause{{phrase::stuckWatchCycle, {numbersOf(chain)}}, chain};
  std::ranges::sort(cause.blames);
  return cause;
}

std::optional<Cause> Causes::explainUncommitted(WorkerId waiter, const State& state) const {
  const auto seller = std::ranges::find(state.workers, true, &WorkerState::hasUncommitted);
  if (seller == state.workers.end()) return {};
  const RequestId id{workerAt(seller - state.workers.begin()), seller->take};
  return blameOwner(phrase::stuckUncommitted, {.id = {.request = id}}, waiter,
                    fateOf(id, state).value_or(phrase::fateCutOff));
}

std::optional<Cause> Causes::explainWait(WorkerId waiter, bool isLast, const State& state) const {
  const LockState& lock = state.lockOf(waiter);
  if (lock_.isForeign()) return explainForeignWait(waiter, state);
  if (lock_.rule == OwnerRule::Counter) return explainLostPermits(waiter, state);
  if (lock.entries.empty()) return explainNoEntry(waiter, state);
  if (lock.ownersEntry() == nullptr) return explainMinorities(waiter, state);
  std::vector<const Item*> inTheWay;
  if (const auto& watched = state[waiter].watched;
      lock_.sharesReads && state[waiter].mode == Mode::Read &&
      lock_.rule == OwnerRule::LowestSequence && watched) {
    // Readers at the head of the queue are not in a reader's way, but the writer that it watches
    // is.
    const Item* writers = lock.find(watched->item.number);
    if (writers == nullptr || !state.has(writers->owner()) || !fateOf(writers->id.request, state))
      return {};
    inTheWay.push_back(writers);
  } else if (state.permits > 1 || lock_.sharesReads) {
    for (const Item& entry : lock.entries) {
      const bool isEnough = lock_.rule == OwnerRule::LowestSequence && state.permits > 1 &&
                            std::ssize(inTheWay) == state.permits;
      if (isEnough || entry.id.request == logs_[waiter].id) break;
      const bool isQueued = state.has(entry.owner()) &&
                            state[entry.owner()].take == entry.id.request.serial &&
                            !fateOf(entry.id.request, state) && state[entry.owner()].isBlocked;
      if (!isQueued) inTheWay.push_back(&entry);
    }
  } else {
    inTheWay.push_back(lock.ownersEntry());
  }
  std::erase_if(inTheWay, [&](const Item* entry) { return isOfAWaiter(*entry, state); });
  if (inTheWay.empty()) return {};
  const Item& first = *inTheWay.front();
  if (!state.has(first.owner())) return Cause{{phrase::stuckStranger, {first.owner(), waiter}}};
  // The death of a worker that was restarted is told by another's wait, if there is one.
  const bool isOwnDeath = first.owner() == waiter && logs_.deathIn(first.id.request) != nullptr;
  const auto waitsForItToo = [&](const WorkerState& other) {
    return &other > &state[waiter] && other.isBlocked && other.lock == first.lock &&
           other.health == Health::Running && !other.isBlockedByPartition();
  };
  if (isOwnDeath && !isLast && std::ranges::any_of(state.workers, waitsForItToo)) return {};
  Cause cause = explainEntry(first, waiter, state);
  if (isOwnDeath) cause.text = joined(std::move(cause.text), {phrase::stuckRestarted});
  // Any one of these permits would do, so each is to blame.
  for (const Item* entry : inTheWay | std::views::drop(1)) {
    if (state.permits > 1 && state.has(entry->owner()) &&
        !std::ranges::contains(cause.blames, entry->owner()))
      cause.blames.push_back(entry->owner());
  }
  return cause;
}

// Only the znode that the waiter watches is surely in its way. Failing that, it is an entry that
// can no longer go, if that is the lock's own key or its worker was stopped.
std::optional<Cause> Causes::explainForeignWait(WorkerId waiter, const State& state) const {
  const LockState& lock = state.lockOf(waiter);
  if (auto cycle = lock_.isDriven() ? explainWatchCycle(waiter, state) : std::nullopt) return cycle;
  const std::optional<Watch>& watched = state[waiter].watched;
  const auto isWatched = [&](const Item& entry) { return watched && entry.name == watched->name; };
  const bool watchesOne =
      lock_.server == Server::ZooKeeper && std::ranges::any_of(lock.entries, isWatched);
  bool isAnyLeft = false;
  for (const Item& entry : lock.entries) {
    if (watchesOne && !isWatched(entry)) continue;
    if (!state.has(entry.owner())) return Cause{{phrase::stuckStranger, {entry.owner(), waiter}}};
    const RequestLog& log = logs_[entry.owner()];
    const std::optional<Phrase> fate = fateOf(entry.id.request, state);
    const bool isOver = log.takeWith(entry.id.request) == nullptr || log.hasEnded;
    const std::string_view key = keyIn((*texts_)[entry.name]);
    const bool isOfTheLock = key == "lock" || key.ends_with('}') || key.contains('/');
    const bool isBehindItself =
        entry.owner() == waiter && (watchesOne || (log.sleptInDoubt && isOfTheLock));
    if (fate || isBehindItself || (isOver && (watchesOne || isOfTheLock)))
      return explainEntry(entry, waiter, state);
    isAnyLeft = isAnyLeft || isOver || isOfTheLock;
  }
  const auto isStopped = [&](std::size_t index) {
    return fateOf(logs_[workerAt(index)].id, state).has_value();
  };
  const bool isFree = !isAnyLeft && lock.holders.empty() && !logs_.hasDeaths() &&
                      std::ranges::none_of(lock.data, isWatched) &&
                      std::ranges::none_of(std::views::iota(0UZ, state.workers.size()), isStopped);
  if (!isFree || state[waiter].sleep != Sleep::UntilNotified) return {};
  return Cause{{phrase::stuckFreeLock, {WorkerId::None, waiter}}, {waiter}};
}

std::optional<Cause> Causes::explainLostPermits(WorkerId waiter, const State& state) const {
  const LockId lock = state[waiter].lock;
  std::vector<WorkerId> holders;
  for (const auto& [id, permits] : permits_.holdersOfAll(lock, state.permits)) {
    const auto isOnlyKept = [&](const Hold& hold) {
      return hold.lock == lock &&
             isOfAWaiter({.id = {.request = {id, hold.take}}, .lock = lock}, state);
    };
    if (permits > std::ranges::count_if(state[id].holds, isOnlyKept)) holders.push_back(id);
  }
  if (holders.empty()) return {};
  return Cause{{holders.size() == 1 ? phrase::stuckPermitLost : phrase::stuckPermitsLost,
                {numbersOf(holders), waiter}},
               holders};
}

// What has stopped a request for good; nothing if it ended, or goes on.
std::optional<Phrase> Causes::fateOf(RequestId id, const State& state) const {
  if (logs_.deathIn(id) != nullptr) return phrase::fateDied;
  const RequestLog& log = logs_[id.worker];
  if (log.takeWith(id) == nullptr || log.hasEnded) return {};
  if (log.wasAbandoned) return phrase::fateAbandoned;
  if (state[id.worker].health == Health::Paused) return phrase::fatePaused;
  return state[id.worker].isBlockedByPartition() ? std::optional{phrase::fateCutOff} : std::nullopt;
}

Cause Causes::explainEntry(const Item& entry, WorkerId waiter, const State& state) const {
  if (logs_.wasBroughtBack(entry)) return {{phrase::stuckBroughtBack, {entry.owner(), waiter}}};

  const RequestLogs::Death* death = logs_.deathIn(entry.id.request);
  const RequestLog& request = death != nullptr ? death->request : logs_[entry.owner()];
  const TakeLog* take = request.takeWith(entry.id.request);
  const TakeLog& log = take != nullptr ? *take : request;
  const std::optional<Phrase> fate = fateOf(entry.id.request, state);
  const bool wasGranted = log.grantedAt != Time::max();
  // An entry that its worker never knew of would have stayed, whatever became of the worker.
  const auto isOwn = [&](const Item& other) { return other.id.request == entry.id.request; };
  const bool unknownToIt =
      lock_.rule == OwnerRule::LowestSequence
          ? std::ranges::count_if(state[entry.lock].entries, isOwn) > 1
          : log.sleptInDoubt && !wasGranted && lock_.rule == OwnerRule::OneEntry;
  if (!fate || unknownToIt) {
    return blameOwner(entry.owner() == waiter ? phrase::stuckBehindItself : phrase::stuckOrphan,
                      entry, waiter);
  }

  if (death != nullptr && entry.lease == Lease::Connection)
    return blameOwner(phrase::stuckVanished, entry, waiter);
  const bool wasAbandoned = fate == phrase::fateAbandoned;
  if (entry.lease == Lease::Ttl)
    return blameOwner(wasAbandoned ? phrase::stuckAbandonedRenewed : phrase::stuckRenewed, entry,
                      waiter);
  if (wasAbandoned && entry.lease != Lease::None)
    return blameOwner(phrase::stuckAbandonedSession, entry, waiter);
  if (!wasGranted &&
      (lock_.rule == OwnerRule::LowestSequence ||
       (lock_.isForeign() && log.blockedAt > entry.createdAt && log.blockedAt != Time::max())))
    return blameOwner(phrase::stuckInQueue, entry, waiter, *fate);
  if (!wasGranted && log.hasQueued)
    return blameOwner(phrase::stuckHandedOver, entry, waiter, *fate);
  return blameOwner(stuckWithLock(*fate), entry, waiter);
}

// Nobody has a majority of Redlock's nodes, and nobody can get one.
std::optional<Cause> Causes::explainMinorities(WorkerId waiter, const State& state) const {
  std::optional<Cause> cause;
  bool hasStrangers = false;
  for (const Item& entry : state.lockOf(waiter).entries) {
    hasStrangers = hasStrangers || !state.has(entry.owner());
    if (!state.has(entry.owner())) continue;
    const std::optional<Phrase> fate = fateOf(entry.id.request, state);
    const RequestLog& log = logs_[entry.owner()];
    if (!fate && log.takeWith(entry.id.request) != nullptr && !log.hasEnded) continue;
    if (!cause) {
      cause = blameOwner(fate ? phrase::stuckNoMajority : phrase::stuckOrphanKeys, entry, waiter,
                         fate.value_or(Phrase{}));
    }
    if (std::ranges::count(cause->blames, entry.owner()) == 0)
      cause->blames.push_back(entry.owner());
  }
  return !cause && hasStrangers ? Cause{{phrase::stuckStranger, {WorkerId::None, waiter}}} : cause;
}

std::optional<Cause> Causes::explainNoEntry(WorkerId waiter, const State& state) const {
  if (const WorkerId owner = mutexOwner(waiter, state); owner != WorkerId::None) {
    const std::optional<Phrase> fate = fateOf(logs_[owner].id, state);
    if (!fate) return {};
    const bool wasGranted = logs_[owner].on(state[waiter].lock)->grantedAt != Time::max();
    const Phrase withMutex =
        fate == phrase::fateCutOff ? phrase::stuckCutOffMutex : stuckWithLock(*fate);
    return blameOwner(wasGranted ? withMutex : phrase::stuckHandedOver,
                      {.id = {.request = {owner}}}, waiter, *fate);
  }
  if (state[waiter].sleep != Sleep::UntilAnswered)
    return Cause{{phrase::stuckFreeLock, {WorkerId::None, waiter}}, {waiter}};
  std::vector<WorkerId> silent;
  for (std::size_t i = 0; i < state.workers.size(); ++i) {
    if (state.workers[i].maySilentlyHold()) silent.push_back(workerAt(i));
  }
  return Cause{{phrase::stuckSilentOwner, {numbersOf(silent), waiter}}, silent};
}

// A mutex has no entry. It is with whoever has not yet unlocked it, or else the first to ask.
WorkerId Causes::mutexOwner(WorkerId waiter, const State& state) const {
  if (lock_.server) return WorkerId::None;
  const LockId lock = state[waiter].lock;
  WorkerId first = WorkerId::None;
  for (std::size_t i = 0; i < state.workers.size(); ++i) {
    const WorkerId id = workerAt(i);
    const RequestLog& log = logs_[id];
    if (!logs_.scenario().inSameProcess(id, waiter) || log.hasEnded ||
        logs_.deathIn(log.id) != nullptr)
      continue;
    if (state[id].holdOn(lock) != nullptr) return id;
    const std::optional<RequestLog> take = log.on(lock);
    if (!take) continue;
    if (take->grantedAt != Time::max() && !take->hasSentRelease) return id;
    const bool isSilent = log.wasAbandoned || state[id].health == Health::Paused;
    if (log.lock == lock && log.grantedAt == Time::max() &&
        log.purpose == Purpose::AwaitInProcess && isSilent &&
        log.calledAt <= logs_[first == WorkerId::None ? waiter : first].calledAt)
      first = id;
  }
  return first;
}

Message Causes::ofWait(WorkerId waiter, Time now, const State& state) const {
  const RequestLog& log = logs_[waiter];
  const WorkerState& worker = state[waiter];
  const auto say = [&](Phrase phrase, Argument first = {}, Argument second = {}) {
    return Message{phrase, {waiter, now - log.askedAt, std::move(first), std::move(second)}};
  };

  if (worker.health == Health::Paused) return say(phrase::waitedPaused);
  const std::vector<Server> servers = lock_.servers();
  const auto cut = std::ranges::count_if(
      servers, [&](Server server) { return contains(worker.cutFrom, server); });
  if (2 * cut > std::ssize(servers)) return say(phrase::waitedCutOff);
  if (const Duration patience = log.timedOutAfter; patience > 0s) {
    const Duration latency = worker.latencyUs ? 1us * *worker.latencyUs : latencyOf(log);
    if (3 * latency >= patience) return say(phrase::waitedTooFar, patience, latency);
    if (cut == 0) return say(phrase::waitedTimedOut, patience);
  }

  const LockState& lock = state.lockOf(waiter);
  const Item* entry = lock_.isForeign() ? nullptr : lock.ownersEntry();
  const bool isOwnEntry = entry != nullptr && entry->id.request == log.id;
  const WorkerId owner =
      entry != nullptr && !isOwnEntry ? entry->owner() : mutexOwner(waiter, state);
  if (entry != nullptr && !state.has(entry->owner())) return say(phrase::waitedForStranger);
  if (state.has(owner)) {
    if (entry != nullptr && logs_.deathIn(entry->id.request) != nullptr)
      return say(phrase::waitedForDead, owner);
    if (state[owner].health == Health::Paused) return say(phrase::waitedForPaused, owner);
    const bool holds = state[owner].holdOn(worker.lock) != nullptr || entry == nullptr;
    return say(holds ? phrase::waitedForHolder : phrase::waitedForOwner, owner);
  }
  if (!lock.holders.empty()) return say(phrase::waitedForHolder, lock.holders.back().worker);
  if (log.gaveBack) return say(phrase::waitedGaveBack);
  if (!log.isAnswered) return say(phrase::waitedForAnswer, std::string{locklab::nameOf(log.step)});
  return say(phrase::waitedWhileFree);
}

}  // namespace locklab
