// What keeps a worker waiting: the part of Causes for stuck runs, and those that were ended early.

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/cause_phrases.h"
#include "core/analysis/causes.h"
#include "core/history/names.h"

namespace locklab {
namespace {

Phrase stuckWithLock(Phrase fate) {
  return fate == phrase::fateDied     ? phrase::stuckDeadOwner
         : fate == phrase::fatePaused ? phrase::stuckPausedOwner
                                      : phrase::stuckCutOffOwner;
}

}  // namespace

Cause Causes::blameOwner(Phrase phrase, const Item& entry, WorkerId waiter, Phrase fate) const {
  return {{phrase, {entry.owner(), waiter, shortName((*texts_)[entry.name]), Clause{{fate}}}},
          {entry.owner()}};
}

Cause Causes::ofStuck(const std::vector<WorkerId>& waiters, const State& state) const {
  if (state.entries.empty()) return explainNoEntry(waiters.front(), state);
  const Item* entry = state.ownersEntry();
  if (entry == nullptr) return explainMinorities(waiters.front(), state);
  if (!state.has(entry->owner()))
    return {{phrase::stuckStranger, {entry->owner(), waiters.front()}}};

  // The death of a worker that was restarted is told by another's wait, if there is one.
  const bool isOwnDeath =
      entry->owner() == waiters.front() && logs_.deathIn(entry->id.request) != nullptr;
  const WorkerId waiter = waiters[isOwnDeath && waiters.size() > 1 ? 1 : 0];
  Cause cause = explainEntry(*entry, waiter, state);
  if (isOwnDeath && waiters.size() == 1)
    cause.text = joined(std::move(cause.text), {phrase::stuckRestarted});
  return cause;
}

// What has stopped a request for good; nothing if it ended, or goes on.
std::optional<Phrase> Causes::fateOf(RequestId id, const State& state) const {
  if (logs_.deathIn(id) != nullptr) return phrase::fateDied;
  const RequestLog& log = logs_[id.worker];
  if (log.id != id || log.hasEnded) return {};
  if (state[id.worker].health == Health::Paused) return phrase::fatePaused;
  return state[id.worker].isBlockedByPartition() ? std::optional{phrase::fateCutOff} : std::nullopt;
}

Cause Causes::explainEntry(const Item& entry, WorkerId waiter, const State& state) const {
  if (logs_.wasBroughtBack(entry)) return {{phrase::stuckBroughtBack, {entry.owner(), waiter}}};

  const RequestLogs::Death* death = logs_.deathIn(entry.id.request);
  const RequestLog& log = death != nullptr ? death->request : logs_[entry.owner()];
  const std::optional<Phrase> fate = fateOf(entry.id.request, state);
  const bool wasGranted = log.grantedAt != Time::max();
  // An entry that its worker never knew of would have stayed, whatever became of the worker.
  const auto isOwn = [&](const Item& other) { return other.id.request == entry.id.request; };
  const bool unknownToIt =
      lock_.rule == OwnerRule::LowestSequence
          ? std::ranges::count_if(state.entries, isOwn) > 1
          : log.sleptInDoubt && !wasGranted && lock_.rule == OwnerRule::OneEntry;
  if (!fate || unknownToIt) {
    return blameOwner(entry.owner() == waiter ? phrase::stuckBehindItself : phrase::stuckOrphan,
                      entry, waiter);
  }

  if (death != nullptr && entry.lease == Lease::Connection)
    return blameOwner(phrase::stuckVanished, entry, waiter);
  if (entry.lease == Lease::Ttl) return blameOwner(phrase::stuckRenewed, entry, waiter);
  if (!wasGranted && lock_.rule == OwnerRule::LowestSequence)
    return blameOwner(phrase::stuckInQueue, entry, waiter, *fate);
  if (!wasGranted && log.hasQueued)
    return blameOwner(phrase::stuckHandedOver, entry, waiter, *fate);
  return blameOwner(stuckWithLock(*fate), entry, waiter);
}

// Nobody has a majority of Redlock's nodes, and nobody can get one.
Cause Causes::explainMinorities(WorkerId waiter, const State& state) const {
  std::optional<Cause> cause;
  for (const Item& entry : state.entries) {
    if (!state.has(entry.owner())) continue;
    const std::optional<Phrase> fate = fateOf(entry.id.request, state);
    const RequestLog& log = logs_[entry.owner()];
    if (!fate && log.id == entry.id.request && !log.hasEnded) continue;
    if (!cause) {
      cause = blameOwner(fate ? phrase::stuckNoMajority : phrase::stuckOrphanKeys, entry, waiter,
                         fate.value_or(Phrase{}));
    }
    if (std::ranges::count(cause->blames, entry.owner()) == 0)
      cause->blames.push_back(entry.owner());
  }
  return cause.value_or(Cause{{phrase::stuckStranger, {WorkerId::None, waiter}}});
}

Cause Causes::explainNoEntry(WorkerId waiter, const State& state) const {
  if (const WorkerId owner = mutexOwner(waiter, state); owner != WorkerId::None) {
    const Phrase fate = fateOf(logs_[owner].id, state).value_or(phrase::fatePaused);
    const bool wasGranted = logs_[owner].grantedAt != Time::max();
    const Phrase withMutex =
        fate == phrase::fatePaused ? phrase::stuckPausedOwner : phrase::stuckCutOffMutex;
    return blameOwner(wasGranted ? withMutex : phrase::stuckHandedOver,
                      {.id = {.request = {owner}}}, waiter, fate);
  }
  if (state[waiter].sleep != Sleep::UntilAnswered)
    return {{phrase::stuckFreeLock, {WorkerId::None, waiter}}, {waiter}};

  std::vector<WorkerId> silent;
  std::vector<std::int32_t> numbers;
  for (std::size_t i = 0; i < state.workers.size(); ++i) {
    if (!state.workers[i].maySilentlyHold()) continue;
    silent.push_back(workerAt(i));
    numbers.push_back(number(workerAt(i)));
  }
  return {{phrase::stuckSilentOwner, {fmt::format("{}", fmt::join(numbers, ", ")), waiter}},
          silent};
}

// A mutex has no entry. It is with whoever has not yet unlocked it, or else the first to ask.
WorkerId Causes::mutexOwner(WorkerId waiter, const State& state) const {
  if (lock_.server) return WorkerId::None;
  WorkerId first = WorkerId::None;
  for (std::size_t i = 0; i < state.workers.size(); ++i) {
    const WorkerId id = workerAt(i);
    const RequestLog& log = logs_[id];
    const Phase phase = state[id].phase;
    if (!logs_.scenario().inSameProcess(id, waiter)) continue;
    if (phase == Phase::Holding || (phase == Phase::Releasing && log.purpose != Purpose::InProcess))
      return id;
    if (phase == Phase::Waiting && log.purpose == Purpose::AwaitInProcess &&
        state[id].health == Health::Paused &&
        log.calledAt <= logs_[first == WorkerId::None ? waiter : first].calledAt)
      first = id;
  }
  return first;
}

Message Causes::ofWait(WorkerId waiter, Time now, const State& state) const {
  const RequestLog& log = logs_[waiter];
  const WorkerState& worker = state[waiter];
  const auto say = [&](Phrase phrase, Argument first = {}, Argument second = {}) {
    return Message{phrase, {waiter, now - log.beganAt, std::move(first), std::move(second)}};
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

  const Item* entry = state.ownersEntry();
  const bool isOwnEntry = entry != nullptr && entry->id.request == log.id;
  const WorkerId owner =
      entry != nullptr && !isOwnEntry ? entry->owner() : mutexOwner(waiter, state);
  if (entry != nullptr && !state.has(entry->owner())) return say(phrase::waitedForStranger);
  if (state.has(owner)) {
    if (entry != nullptr && logs_.deathIn(entry->id.request) != nullptr)
      return say(phrase::waitedForDead, owner);
    if (state[owner].health == Health::Paused) return say(phrase::waitedForPaused, owner);
    const bool holds = state[owner].phase == Phase::Holding || entry == nullptr;
    return say(holds ? phrase::waitedForHolder : phrase::waitedForOwner, owner);
  }
  if (!state.holders.empty()) return say(phrase::waitedForHolder, state.holder());
  if (log.gaveBack) return say(phrase::waitedGaveBack);
  if (!log.isAnswered) return say(phrase::waitedForAnswer, std::string{nameOf(log.step)});
  return say(phrase::waitedWhileFree);
}

}  // namespace locklab
