#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/history/run_header.h"
#include "core/history/state.h"

namespace locklab {

/// A stretch in which a fault may have held a worker up.
struct Stall {
  enum class Type : std::uint8_t { Pause, Partition, Delay, LostCall };

  Type type;
  Time from;
  /// `Time::max()` while it lasts.
  Time to = Time::max();
  /// Whose calls it holds up.
  ServerSet servers = ServerSet::All;
  /// What a delay adds each way.
  Duration extra{};
};

/// How a request's entry went, other than by its own release.
struct LostLock {
  Item entry;
  Time at;
  Removal how;
  /// The length of its lease.
  Duration length{};
  /// Its server was restarted while the entry was there.
  bool inRestart = false;
  /// The worker that deleted or overwrote it, as it then stood.
  WorkerId remover = WorkerId::None;
  bool removerWasWaiting = false;
  bool removerHadLostItsOwn = false;
  /// False if it had looked at an earlier entry, which this one then replaced.
  bool removerHadSeenIt = false;
  Duration removerClockOffset{};
};

/// What one take has been through. A time is `Time::max()` until it has come.
struct TakeLog {
  Time waitEnd() const { return std::min(grantedAt, releasedAt); }

  RequestId id{};
  LockId lock{};
  Time askedAt{};
  Time grantedAt = Time::max();
  /// Or when it gave up.
  Time releasedAt = Time::max();
  Time blockedAt = Time::max();
  bool hasSentRelease = false;
  /// It has waited in a call that the server answers when its turn comes.
  bool hasQueued = false;
  /// The reply to a try was lost, and no entry has been reported for it since.
  bool triedInDoubt = false;
  /// It slept after such a try, so any entry of its own is one that it does not know of.
  bool sleptInDoubt = false;
  /// How many of Redlock's nodes have said yes to this try, and whether it undid a majority.
  std::uint8_t nodesWon = 0;
  bool gaveBack = false;
  /// Whose entry it last read.
  RequestId seen{};
  /// How long its last try took to time out, if it did.
  Duration timedOutAfter{};
  /// How far its clock was off when its entry was made.
  Duration entryClockOffset{};
  /// When its entry's TTL is to end, and who else has last brought that forward.
  Time leaseEnd = Time::max();
  WorkerId leaseCutBy = WorkerId::None;
  /// Null while the server backs it.
  std::shared_ptr<const LostLock> lost{};
};

/// What a worker's latest request has been through. As a TakeLog it is the take that it is at.
struct RequestLog : TakeLog {
  /// Null if the id is not of this request.
  const TakeLog* takeWith(RequestId take) const;
  TakeLog* takeWith(RequestId take) {
    return const_cast<TakeLog*>(std::as_const(*this).takeWith(take));
  }
  /// The same request, as at one of its takes.
  RequestLog at(const TakeLog& take) const;
  /// At its take of this lock; of several, the first that lost it. Nothing if it has none.
  std::optional<RequestLog> on(LockId which) const;

  /// All of its other takes, in order.
  std::vector<TakeLog> others{};
  Time beganAt{};
  Time readAt = Time::max();
  Time workBeganAt = Time::max();
  Time writeSentAt = Time::max();
  /// When it last sent a renewal.
  Time renewedAt{};
  /// The last call that the request itself made.
  Time calledAt{};
  Purpose purpose{};
  Step step{};
  bool isAnswered = true;
  bool hasEnded = false;
  bool wasAbandoned = false;
  /// How far its clock is off.
  Duration clockOffset{};
  std::vector<Stall> stalls{};
};

/// Keeps the log of each worker's latest request, and of each that ended in a death.
class RequestLogs {
 public:
  RequestLogs(Scenario scenario, const LockDesign& lock);

  /// `state` is the state after the event.
  void add(const Event& event, const State& state);

  const Scenario& scenario() const { return scenario_; }
  const RequestLog& operator[](WorkerId id) const { return logs_[indexOf(id)]; }

  struct Death {
    Time at;
    RequestLog request;
  };
  /// Null unless the worker died in the request of this take.
  const Death* deathIn(RequestId id) const;
  bool hasDeaths() const { return !deaths_.empty(); }
  Duration ttlOf(WorkerId id) const { return ttls_[indexOf(id)]; }
  /// Of the last restart or failover.
  Time serverFaultAt() const { return serverFaultAt_; }
  /// Whether a failover put the entry back after it had gone.
  bool wasBroughtBack(const Item& entry) const;

 private:
  void addToRequest(RequestLog& log, const Event& event);
  void noteFault(const Event& event);
  void noteCreation(const Event& event, const State& state);
  void noteLease(const Event& event, const State& state);
  void noteRemoval(const Event& event, const State& state);
  Time likelyTimeOf(const RemovedEntry& removed) const;

  Scenario scenario_;
  bool isForeign_;
  std::vector<RequestLog> logs_;
  std::vector<Duration> ttls_;
  /// For each worker: the serial of its last request whose entry has gone.
  std::vector<std::uint32_t> lastRemoved_;
  std::map<std::pair<WorkerId, std::uint32_t>, Death> deaths_;
  std::map<WorkerId, Time> expiredAt_;
  /// The last restart or failover.
  Time serverFaultAt_ = Time::min();
  Time failoverAt_ = Time::max();
  RequestId broughtBack_;
};

}  // namespace locklab
