// Why two workers were in the sale at once: the part of Causes for two holders and lost updates.

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "core/analysis/cause_phrases.h"
#include "core/analysis/causes.h"

namespace locklab {
namespace {

// A hold has half the trip that brings the grant, and the trips of the read and the write.
constexpr int legs = 5;

/// How much of the stall lies between the two times.
Duration partOf(const Stall& stall, Time from, Time to) {
  return std::max(std::min(stall.to, to) - std::max(stall.from, from), Duration{});
}

bool covers(const Stall& stall, Time time) {
  return stall.from <= time && time <= stall.to;
}

/// The stall that cost most, if together they cost at least half of what has to be explained.
/// Otherwise something else took the time, such as a busy machine.
template <class Cost>
const Stall* costliest(const std::vector<Stall>& stalls, Duration unexplained, Cost costOf) {
  const Stall* worst = nullptr;
  Duration most{};
  Duration total{};
  for (const Stall& stall : stalls) {
    const Duration cost = costOf(stall);
    total += cost;
    if (cost <= most) continue;
    most = cost;
    worst = &stall;
  }
  return total >= unexplained / 2 ? worst : nullptr;
}

Clause clauseOf(const Stall& stall) {
  constexpr std::array phrases{phrase::wasPaused, phrase::wasCutOff, phrase::wasDelayed,
                               phrase::lostACall};
  return Clause{{phrases[static_cast<std::size_t>(stall.type)]}};
}

/// A later take that was still kept waiting when the lease ran out, unless a pause stopped it.
const TakeLog* waitThatOutlasted(const RequestLog& log) {
  const Time at = log.lost->at;
  if (log.lost->entry.lease == Lease::Session) return nullptr;
  const bool isPaused = std::ranges::any_of(log.stalls, [&](const Stall& stall) {
    return stall.type == Stall::Type::Pause && covers(stall, at);
  });
  for (const TakeLog& later : log.others) {
    if (later.id.serial > log.id.serial && later.blockedAt <= at && later.waitEnd() > at &&
        (!isPaused || later.lock == log.lock))
      return &later;
  }
  return nullptr;
}

/// Of two that held the lock together, whether the first lost it before the second did.
bool lostFirst(const RequestLog& one, const RequestLog& other) {
  return one.lost && (!other.lost || one.lost->at <= other.lost->at);
}

Message pausedSale(const Causes::Sale& earlier, const Causes::Sale& later, std::int32_t value) {
  return {phrase::lostUpdatePaused,
          {earlier.worker, later.worker, std::int64_t{value} + 1, value,
           later.writtenAt - later.readAt}};
}

std::vector<WorkerId> both(WorkerId one, WorkerId other) {
  return {std::min(one, other), std::max(one, other)};
}

}  // namespace

std::optional<Cause> Causes::ofTwoHolders(WorkerId earlier, WorkerId newcomer, LockId lock) const {
  const RequestLog first = logs_[earlier].on(lock).value_or(logs_[earlier]);
  const RequestLog second = logs_[newcomer].on(lock).value_or(logs_[newcomer]);
  if (lock_.rule == OwnerRule::Counter && logs_.serverFaultAt() != Time::min())
    return Cause{{phrase::twoHoldersCountLost, {earlier, newcomer, Moment{logs_.serverFaultAt()}}}};
  if (!lock_.server && !logs_.scenario().inSameProcess(earlier, newcomer)) {
    return Cause{{phrase::twoHoldersProcesses, {earlier, newcomer, Moment{second.grantedAt}}},
                 both(earlier, newcomer)};
  }
  if (lostFirst(first, second)) return explain({first, newcomer, second.grantedAt});
  // A grant that is read late makes the newcomer the one without a lease.
  if (second.lost) return explain({second, earlier, first.grantedAt});
  return {};
}

Cause Causes::ofTwoHoldersUnknown(WorkerId earlier, WorkerId newcomer, Time at) {
  return {{phrase::twoHoldersUnknown, {earlier, newcomer, Moment{at}}}};
}

void Causes::sayWhatIsKnown(Message& text) const {
  if (lock_.isForeign() && text.phrase == phrase::twoHoldersUnknown)
    text.phrase = lock_.isDriven() ? phrase::twoHoldersLibraryLetIn : phrase::twoHoldersLetIn;
}

Cause Causes::explain(const Overlap& overlap) const {
  const LostLock& lost = *overlap.loser.lost;
  const WorkerId owner = overlap.loser.id.worker;
  const auto blame = [&](Phrase phrase, WorkerId culprit, Time at) {
    Cause cause{{phrase, {owner, overlap.other, Moment{at}, lost.remover}}};
    if (culprit != WorkerId::None) cause.blames = {culprit};
    return cause;
  };
  switch (lost.how) {
    case Removal::Expired:
      if (const WorkerId cutter = overlap.loser.leaseCutBy; cutter != WorkerId::None)
        return {{phrase::twoHoldersLeaseCut, {owner, overlap.other, Moment{lost.at}, cutter}},
                {cutter}};
      return {explainExpiry(overlap), {owner}};
    case Removal::ExpiredByFault: return blame(phrase::twoHoldersExpired, owner, lost.at);
    case Removal::RemovedByFault: return blame(phrase::twoHoldersRemoved, owner, lost.at);
    case Removal::Unknown: return ofTwoHoldersUnknown(owner, overlap.other, overlap.otherGotInAt);
    case Removal::FromOutside: return blame(phrase::twoHoldersOutside, {}, lost.at);
    case Removal::ServerLostIt: return blame(phrase::twoHoldersForgotten, {}, lost.at);
    case Removal::ConnectionDropped:
      return lost.inRestart ? blame(phrase::twoHoldersForgotten, {}, lost.at)
                            : blame(phrase::twoHoldersDropped, owner, lost.at);
    case Removal::Released:
      return blame(lost.removerWasWaiting && !lock_.isForeign() ? phrase::twoHoldersLoser
                   : lost.removerHadLostItsOwn && !lost.removerWasWaiting
                       ? phrase::twoHoldersSlow
                       : phrase::twoHoldersForeign,
                   lost.remover, lost.at);
    case Removal::TakenOver: break;
  }
  if (lock_.isForeign()) return blame(phrase::twoHoldersOverwritten, lost.remover, lost.at);
  // The clocks are to blame only if they differed by what was left of the lease.
  const Duration ahead = lost.removerClockOffset;
  const Duration behind = -overlap.loser.entryClockOffset;
  const Duration left = lost.entry.ttlAskedAt + lost.entry.ttl - lost.at;
  if (!lost.removerHadSeenIt || ahead + behind <= 0s || ahead + behind < left)
    return blame(phrase::twoHoldersTakenOver, lost.remover, lost.at);
  return ahead >= behind ? blame(phrase::twoHoldersClock, lost.remover, lost.at)
                         : blame(phrase::twoHoldersOwnClock, owner, lost.at);
}

// Of a user's library it is known only once it has sent something during a hold.
bool Causes::renews(const RequestLog& log) const {
  return lock_.renews || (lock_.isDriven() && log.renewedAt > log.grantedAt);
}

Message Causes::explainExpiry(const Overlap& overlap) const {
  const RequestLog& log = overlap.loser;
  const Time at = log.lost->at;
  const bool isSession = log.lost->entry.lease == Lease::Session;
  const auto say = [&](Phrase phrase, Argument more = {}) {
    const Clause expiry{{isSession ? phrase::sessionExpired : phrase::ttlRanOut, {Moment{at}}}};
    return Message{phrase, {log.id.worker, overlap.other, Moment{at}, expiry, std::move(more)}};
  };

  if (const TakeLog* later = renews(log) ? nullptr : waitThatOutlasted(log))
    return say(later->lock == log.lock ? phrase::twoHoldersWaitedAgain : phrase::twoHoldersWaitedOn,
               nameOf(later->lock));
  if (const Stall* stall = stallBehind(overlap)) {
    if (covers(*stall, at) && stall->type == Stall::Type::Pause)
      return say(isSession ? phrase::twoHoldersPausedSession : phrase::twoHoldersPausedTtl);
    if (covers(*stall, at) && stall->type == Stall::Type::Partition)
      return say(phrase::twoHoldersCutOff);
    return say(stall->from > at ? phrase::twoHoldersHeldUpAfter : phrase::twoHoldersHeldUpBefore,
               clauseOf(*stall));
  }

  const Duration latency = latencyOf(log);
  if (log.grantedAt > at) return say(phrase::twoHoldersToldLate);
  if (isSession) return say(phrase::twoHoldersAtWork);
  if (renews(log))
    return say(latency > 0s ? phrase::twoHoldersSlowRenewal : phrase::twoHoldersAtWork, latency);
  const auto stopsIt = [&](const Stall& stall) {
    return stall.type == Stall::Type::Pause && covers(stall, at);
  };
  if (std::ranges::any_of(log.stalls, stopsIt)) return say(phrase::twoHoldersNeededLonger);
  const bool needsItsLatency = latency > 0s && workOf(log) < logs_.ttlOf(log.id.worker);
  return say(needsItsLatency ? phrase::twoHoldersFar : phrase::twoHoldersAtWork, latency);
}

const Stall* Causes::stallBehind(const Overlap& overlap) const {
  const RequestLog& log = overlap.loser;
  const Item& entry = log.lost->entry;
  if (log.lost->how != Removal::Expired) return nullptr;
  if (entry.lease == Lease::Session || renews(log)) return stallThatStoppedRenewals(log);

  if (waitThatOutlasted(log) != nullptr) return nullptr;
  // An entry that the lab found by looking has only what was left of its TTL, and one that was
  // given a TTL by a fault is older than that.
  const Duration latency = latencyOf(log);
  const Time began =
      std::min(entry.ttlSetAt + entry.ttl - logs_.ttlOf(log.id.worker), log.grantedAt - latency);
  // A fenced read on ZooKeeper takes a second trip, and so does a write in a transaction.
  const Scenario& scenario = logs_.scenario();
  const int allLegs =
      legs + ((scenario.fencing && scenario.store == Server::ZooKeeper) ||
                      scenario.workloadOf(log.id.worker).commit == Commit::AfterRelease
                  ? 2
                  : 0);
  // A grant that no fault held up may still have waited for the worker's last call to return.
  const bool wasHeldUp =
      log.grantedAt == Time::max() || std::ranges::any_of(log.stalls, [&](const Stall& stall) {
        return stall.from <= log.grantedAt;
      });
  const Time due = (wasHeldUp ? began : log.grantedAt - latency) + allLegs * latency + workOf(log) +
                   spentOnLaterTakes(log, overlap.otherGotInAt);
  return stallThatProlonged(log, began, due, overlap.otherGotInAt);
}

// A wait for a later take counts in full, unless that take was granted as soon as a stall was over.
Duration Causes::spentOnLaterTakes(const RequestLog& log, Time until) const {
  if (log.others.empty() && logs_.scenario().workloadOf(log.id.worker).takes.size() == 1) return {};
  const Workload workload = logs_.scenario().workloadOf(log.id.worker);
  const auto earlier = std::ranges::count_if(
      log.others, [&](const TakeLog& take) { return take.id.serial < log.id.serial; });
  Duration spent = workload.gap * (std::ssize(workload.takes) - 1 - earlier);
  for (const TakeLog& take : log.others | std::views::drop(earlier)) {
    const Time end = std::min(take.waitEnd(), until);
    Duration own = std::max(end - take.askedAt, Duration{});
    for (const Stall& stall : log.stalls) {
      if (stall.to >= end - 2 * workload.latency - 50ms) own -= partOf(stall, take.askedAt, end);
    }
    spent += std::max(own, 2 * workload.latency);
  }
  return spent;
}

const Stall* Causes::stallThatStoppedRenewals(const RequestLog& log) const {
  const LostLock& lost = *log.lost;
  const bool isSession = lost.entry.lease == Lease::Session;
  // Pings and renewals go every third of the lease, and latency slows only the renewals.
  const Duration usualSilence = std::max(lost.length / 3, isSession ? 0s : 2 * latencyOf(log));
  if (usualSilence >= lost.length) return nullptr;
  return costliest(log.stalls, lost.length - usualSilence, [&](const Stall& stall) {
    const bool stopsPings =
        stall.type == Stall::Type::Pause || stall.type == Stall::Type::Partition;
    const bool silences =
        contains(stall.servers, lock_.server.value_or(Server::Redis)) && (stopsPings || !isSession);
    return silences ? partOf(stall, lost.at - lost.length, lost.at) : 0s;
  });
}

// With no fault the request would have written by `due`. It had not by `until`.
const Stall* Causes::stallThatProlonged(const RequestLog& log, Time from, Time due,
                                        Time until) const {
  if (due >= until) return nullptr;
  const Time workBegan = std::min(log.workBeganAt, until);
  const Time workEnded = log.workBeganAt < until ? std::min(workBegan + workOf(log), until) : until;
  const Time granted = lock_.server ? std::clamp(log.grantedAt, from, until) : from;
  const auto reaches = [&](const Stall& stall, Server server) {
    return contains(stall.servers, server);
  };
  return costliest(log.stalls, until - due, [&](const Stall& stall) {
    // The time of the work passes during a pause too.
    if (stall.type == Stall::Type::Pause)
      return partOf(stall, from, until) - partOf(stall, workBegan, workEnded);
    Duration cost{};
    if (std::ranges::any_of(lock_.servers(), [&](Server own) { return reaches(stall, own); }))
      cost += partOf(stall, from, granted);
    if (reaches(stall, logs_.scenario().store))
      cost += partOf(stall, granted, std::min(log.readAt, until)) +
              partOf(stall, log.writeSentAt, until);
    return stall.type == Stall::Type::Delay ? std::min(cost, legs * stall.extra) : cost;
  });
}

Cause Causes::ofLostUpdate(const Sale& earlier, const Sale& later, std::int32_t value) const {
  const RequestLog& second = logs_[later.worker];
  RequestLog untroubled;
  untroubled.id = {earlier.worker};
  const bool isLatest =
      logs_[earlier.worker].beganAt <= earlier.readAt && earlier.worker != later.worker;
  const RequestLog& first = overwritten_ ? *overwritten_
                            : isLatest   ? logs_[earlier.worker]
                                         : untroubled;
  if (lock_.rule == OwnerRule::NoLock) return explainUnguardedRace(first, earlier, later, value);

  const std::int64_t read = std::int64_t{value} + 1;
  Message race{phrase::lostUpdate, {earlier.worker, later.worker, read, value}};
  const bool sameToken = later.token != 0 && later.token == earlier.token;
  if (sameToken) race = joined(std::move(race), {phrase::lostUpdateSameToken, {later.token}});
  // The later read was sent before the earlier write was answered.
  bool wasPaused = false;
  Cause cause = explainMeeting({first, earlier.readAt}, {second, later.readAt}, earlier.writtenAt,
                               &wasPaused);
  if (wasPaused && !sameToken) return {pausedSale(earlier, later, value), cause.blames};
  // Where the server lost the lock too, the sentence on the token has said so.
  if (sameToken && cause.blames.empty()) return {race};
  return {joined(std::move(race), std::move(cause.text)), cause.blames};
}

Cause Causes::ofChangeUnderReader(WorkerId reader, Time readAt, std::int32_t before,
                                  WorkerId writer, std::int32_t after, Time now) const {
  // A write that has not been answered is still of its worker's latest request.
  const auto recent = std::ranges::find_last_if(recentWriters_, [&](const auto& write) {
    return write.first == after && write.second.id.worker == writer;
  });
  const RequestLog& writers = recent.empty() ? logs_[writer] : recent.front().second;
  const Cause cause =
      lock_.rule == OwnerRule::NoLock
          ? Cause{{phrase::nothingKeptApart}, both(reader, writer)}
          : explainMeeting({logs_[reader], readAt}, {writers, std::min(writers.readAt, now)}, now);
  return {joined({phrase::changedUnderReader, {reader, writer, before, after}}, cause.text),
          cause.blames};
}

Cause Causes::explainMeeting(const Party& first, const Party& second, Time at,
                             bool* wasPausedAfterRead) const {
  const Scenario& scenario = logs_.scenario();
  const WorkerId one = first.log.id.worker;
  const WorkerId other = second.log.id.worker;
  const Workload ones = scenario.workloadOf(one);
  const Workload others = scenario.workloadOf(other);
  const auto shared = std::ranges::find_first_of(ones.takes, others.takes);
  if (shared == ones.takes.end()) {
    const auto list = [](const Workload& own) {
      return fmt::format("{}", fmt::join(own.takes, ", "));
    };
    return {{phrase::tookOtherLocks, {one, other, list(ones), list(others)}}, both(one, other)};
  }
  if (!lock_.server && !scenario.inSameProcess(one, other))
    return {{phrase::twoHoldersProcesses, {one, other, Moment{at}}}, both(one, other)};
  const LockId lock = lockNames_.empty()
                          ? LockId{}
                          : lockAt(std::ranges::find(lockNames_, *shared) - lockNames_.begin());
  const RequestLog onesTake = first.log.on(lock).value_or(first.log);
  const RequestLog othersTake = second.log.on(lock).value_or(second.log);
  // Whoever read first was rightly out of the lock, if it had released before the other got in.
  const bool isOneAhead = first.readAt <= second.readAt;
  const Workload& ahead = isOneAhead ? ones : others;
  const RequestLog& aheadsTake = isOneAhead ? onesTake : othersTake;
  const RequestLog& behindsTake = isOneAhead ? othersTake : onesTake;
  const bool hadReleased = aheadsTake.releasedAt <= (isOneAhead ? second.readAt - others.latency
                                                                : first.readAt - ones.latency) ||
                           (!onesTake.lost && !othersTake.lost);
  if (ahead.commit == Commit::AfterRelease && ahead.mode == Mode::Write && hadReleased)
    return {{phrase::committedLate, {aheadsTake.id.worker, behindsTake.id.worker}},
            {aheadsTake.id.worker}};
  if (lock_.rule == OwnerRule::Counter && logs_.serverFaultAt() != Time::min())
    return {{phrase::twoHoldersCountLost,
             {aheadsTake.id.worker, behindsTake.id.worker, Moment{logs_.serverFaultAt()}}}};
  Cause cause = ofTwoHoldersUnknown(one, other, at);
  if (lostFirst(onesTake, othersTake)) {
    cause = explain({onesTake, other, second.readAt - others.latency});
  } else if (othersTake.lost) {
    const Overlap overlap{othersTake, one, first.readAt - ones.latency};
    cause = explain(overlap);
    const Stall* stall = stallBehind(overlap);
    if (wasPausedAfterRead != nullptr)
      *wasPausedAfterRead =
          stall != nullptr && stall->type == Stall::Type::Pause && stall->from >= second.readAt;
  }
  return {about(lock, std::move(cause.text)), cause.blames};
}

Cause Causes::explainUnguardedRace(const RequestLog& first, const Sale& earlier, const Sale& later,
                                   std::int32_t value) const {
  const Message race{phrase::lostUpdateNoLock,
                     {earlier.worker, later.worker, std::int64_t{value} + 1, value}};
  // Whoever read first had not written when the other read.
  const bool laterReadFirst = later.readAt < earlier.readAt;
  const RequestLog& slow = laterReadFirst ? logs_[later.worker] : first;
  const auto [from, until] = std::minmax(earlier.readAt, later.readAt);
  const Duration readersLatency = latencyOf(laterReadFirst ? first : logs_[later.worker]);
  const Stall* stall =
      stallThatProlonged(slow, from, from + workOf(slow) + latencyOf(slow), until - readersLatency);
  if (stall == nullptr) return {race, both(earlier.worker, later.worker)};
  if (laterReadFirst && stall->type == Stall::Type::Pause)
    return {pausedSale(earlier, later, value), {later.worker}};
  return {joined(race, {phrase::lostUpdateHeldUp, {slow.id.worker, clauseOf(*stall)}}),
          {slow.id.worker}};
}

}  // namespace locklab
