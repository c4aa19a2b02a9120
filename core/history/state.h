#pragma once

#include <optional>
#include <ranges>
#include <vector>

#include "core/history/lock_state.h"

namespace locklab {

enum class Phase : std::uint8_t { Idle, Waiting, Holding, Unguarded, Releasing, Finished };
enum class Health : std::uint8_t { Absent, Running, Paused, Dead };
enum class Outcome : std::uint8_t {
  Sold,
  SoldOut,
  TurnedAway,
  Fenced,
  InDoubt,
  GaveUp,
  Served,
  LostLock,
  Failed
};

struct Watch {
  ItemId item;
  TextId name{};
  Watching what{};
  /// When it was set, or fired.
  Time at{};

  bool operator==(const Watch&) const = default;
};

/// A take that has been granted, and whose release has not begun.
struct Hold {
  LockId lock;
  std::uint32_t take;

  bool operator==(const Hold&) const = default;
};

struct WorkerState {
  Phase phase = Phase::Idle;
  Health health = Health::Absent;
  /// How it waits, once a try has failed.
  std::optional<Sleep> sleep;
  /// Renewals are not counted, since the request does not wait for them.
  std::uint8_t openCalls = 0;
  /// The server of its last call, and those that it cannot reach.
  Server server{};
  ServerSet cutFrom{};
  /// Whether its last call writes the stock.
  bool isWriting = false;
  bool hasOutcome = false;
  /// It has been kept waiting in its present take.
  bool isBlocked = false;
  /// It has updated the stock's row in a transaction that is still open.
  bool hasUncommitted = false;
  bool hasAbandoned = false;
  /// Its script or library has told the job of this request that the lock has gone.
  bool hasLostLock = false;
  Mode mode{};
  /// Of its latest take.
  LockId lock{};
  /// Whether `line` is of the sale rather than of the locking. See `Event::line`.
  bool isSelling = false;
  /// Where its request is in the code; 0 between requests.
  std::uint16_t line = 0;
  /// Entries on the server that carry its name.
  std::int32_t entries = 0;
  std::int32_t pid = 0;
  /// Of its request's id, and of its latest take's.
  std::uint32_t serial = 0;
  std::uint32_t take = 0;
  /// A take that it abandoned, or died in behind a partition, whose call may still wait at MySQL;
  /// or 0.
  std::uint32_t strandedSerial = 0;
  /// The fencing token of its hold, or 0.
  std::int32_t token = 0;
  /// Once a fault has changed it.
  std::optional<std::int32_t> latencyUs;
  std::int32_t requestsSettled = 0;
  /// The stock that it read in this request.
  std::optional<std::int32_t> read;

  Duration sessionTimeout{};
  Time lastContact{};
  /// The watch that is set, and the last that fired.
  std::optional<Watch> watched;
  std::optional<Watch> fired;

  /// The outermost first.
  std::vector<Hold> holds;

  /// Null if it does not hold the lock.
  const Hold* holdOn(LockId which) const;
  /// Whether this id of the worker's is of its latest request.
  bool isCurrent(RequestId id) const { return id.serial >= serial; }
  bool isInARequest() const { return phase != Phase::Idle && phase != Phase::Finished; }
  /// It can get no further until a partition heals.
  bool isBlockedByPartition() const;
  /// MySQL may have granted its waiting call, and it cannot say so.
  bool maySilentlyHold() const;
  bool isQueued() const { return watched && watched->what == Watching::Turn; }
  bool operator==(const WorkerState&) const = default;
};

/// Started requests, by outcome.
struct Tally {
  std::int64_t started = 0;
  std::int64_t sold = 0;
  std::int64_t soldOut = 0;
  std::int64_t turnedAway = 0;
  std::int64_t fenced = 0;
  std::int64_t inDoubt = 0;
  std::int64_t gaveUp = 0;
  std::int64_t lostLock = 0;
  /// The library threw in place of a grant.
  std::int64_t failed = 0;
  /// Of readers and permit holders.
  std::int64_t servedWithNoSale = 0;

  /// Those that got the lock, if there is one, and went as far as the store let them.
  std::int64_t served() const { return sold + soldOut + fenced + inDoubt + servedWithNoSale; }
  std::int64_t unfinished() const {
    return started - served() - turnedAway - gaveUp - lostLock - failed;
  }
  bool operator==(const Tally&) const = default;
};

/// The workers, the servers and the counts after some prefix of a run's events.
struct State {
  explicit State(const Scenario& scenario);

  void apply(const Event& event);

  bool has(WorkerId id) const { return indexOf(id) < workers.size(); }
  const WorkerState& operator[](WorkerId id) const { return workers[indexOf(id)]; }

  const LockState& operator[](LockId lock) const { return locks[indexOf(lock)]; }
  /// The lock of the worker's latest take.
  const LockState& lockOf(WorkerId id) const { return (*this)[(*this)[id].lock]; }
  /// Of all locks.
  auto entries() const {
    return locks | std::views::transform(&LockState::entries) | std::views::join;
  }
  /// Whether the servers have enough entries of this worker's for each lock that it holds.
  bool backs(WorkerId id) const;
  /// The latest grant still held.
  WorkerId holder() const;
  /// The session timeout that ZooKeeper gave the workers, once it has.
  std::optional<Duration> grantedSession() const {
    const Duration granted = workers.front().sessionTimeout;
    return granted > 0s ? std::optional{granted} : std::nullopt;
  }
  /// How long the entry's lease lasts from its renewal, and when it ends if not renewed.
  Duration leaseLength(const Item& entry) const;
  std::optional<Time> deadline(const Item& entry) const;
  /// Whether the entry's lease is running out with nothing to renew it.
  bool isExpiring(const Item& entry) const;

  bool operator==(const State&) const = default;

  std::vector<WorkerState> workers;
  std::vector<LockState> locks;
  /// The last few, newest last, for views that let them fade.
  std::vector<RemovedEntry> removed;

  std::int32_t permits;
  std::int32_t stock;
  bool expiry;
  Tally tally;
  std::int64_t commands = 0;
  std::int64_t grants = 0;
  std::int64_t releases = 0;
  std::int64_t wakeUps = 0;
  std::optional<Ending> ending;

 private:
  void applyToWorker(WorkerState& worker, const Event& event);
  void call(WorkerState& worker, const Event& event);
  void applyNotice(WorkerState& worker, const Event& event);
  void answer(WorkerState& worker, const Event& event);
  void settle(WorkerState& worker, Outcome outcome);
  void abandonEntries(WorkerId owner);
  void beginTake(WorkerState& worker, const Event& event);
  void grant(WorkerState& worker, const Event& event);
  void beginRelease(WorkerState& worker, const Event& event);
  void loseHold(WorkerState& worker, const Event& event);
  void dropRequest(WorkerState& worker, WorkerId id);
  void createEntry(const Event& event);
  void removeEntry(const Event& event);
  void removeData(const Event& event);
};

/// Whether this event closes the sale of a request, and how.
std::optional<Outcome> outcomeOf(const Event& event);

}  // namespace locklab
