#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "core/history/event.h"

namespace locklab {

enum class Phase : std::uint8_t { Idle, Waiting, Holding, Unguarded, Releasing, Finished };
enum class Health : std::uint8_t { Absent, Running, Paused, Dead };
enum class Outcome : std::uint8_t { Sold, SoldOut, TurnedAway, Fenced, InDoubt };

/// Tells an item from those that had its name before and after it.
struct ItemId {
  /// 0 if the item is not known.
  std::int32_t number = 0;
  RequestId request{};

  bool operator==(const ItemId&) const = default;
};

/// Of an event about an item or a watch.
constexpr ItemId itemOf(const Event& event) {
  return {event.number, event.id};
}

struct Watch {
  ItemId item;
  TextId name{};
  Watching what{};
  /// When it was set, or fired.
  Time at{};

  bool operator==(const Watch&) const = default;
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
  /// Whether `line` is of the sale rather than of the locking. See `Event::line`.
  bool isSelling = false;
  /// Where its request is in the code; 0 between requests.
  std::uint16_t line = 0;
  /// Entries on the server that carry its name.
  std::int32_t entries = 0;
  std::int32_t pid = 0;
  std::uint32_t serial = 0;
  /// A request that it died in behind a partition, whose call may still wait at MySQL; or 0.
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

  /// It can get no further until a partition heals.
  bool isBlockedByPartition() const;
  /// MySQL may have granted its waiting call, and it cannot say so.
  bool maySilentlyHold() const;
  bool isQueued() const { return watched && watched->what == Watching::Turn; }
  bool operator==(const WorkerState&) const = default;
};

/// A key, znode, row or database lock. It is an entry if it stands for the lock or a place in its
/// queue, and otherwise data.
struct Item {
  ItemId id;
  TextId name{};
  TextId content{};
  std::int32_t version = 0;
  Server server{};
  Form form{};
  Lease lease = Lease::None;
  Duration ttl{};
  Time createdAt{};
  /// The server began counting the TTL between these two.
  Time ttlAskedAt{};
  Time ttlSetAt{};
  /// When the session that made it last spoke, once that session is no longer its owner's.
  std::optional<Time> abandonedAt;

  WorkerId owner() const { return id.request.worker; }
  bool operator==(const Item&) const = default;
};

struct RemovedEntry {
  Item entry;
  Time at{};
  Removal cause{};
  bool operator==(const RemovedEntry&) const = default;
};

/// Started requests, by outcome.
struct Tally {
  std::int64_t started = 0;
  std::int64_t sold = 0;
  std::int64_t soldOut = 0;
  std::int64_t turnedAway = 0;
  std::int64_t fenced = 0;
  std::int64_t inDoubt = 0;

  /// Those that got the lock, if there is one, and went as far as the store let them.
  std::int64_t served() const { return sold + soldOut + fenced + inDoubt; }
  std::int64_t unfinished() const { return started - served() - turnedAway; }
  bool operator==(const Tally&) const = default;
};

/// The workers, the servers and the counts after some prefix of a run's events.
struct State {
  explicit State(const Scenario& scenario);

  void apply(const Event& event);

  bool has(WorkerId id) const { return indexOf(id) < workers.size(); }
  const WorkerState& operator[](WorkerId id) const { return workers[indexOf(id)]; }

  /// The entry or the data with this number.
  const Item* find(std::int32_t number) const;
  /// Whom the server names as the lock's owner.
  WorkerId owner() const {
    return ownersEntry() == nullptr ? WorkerId::None : ownersEntry()->owner();
  }
  /// The entry that makes it so, or the first of a majority. Null if there is no owner.
  const Item* ownersEntry() const;
  /// Whether the server has enough entries of this worker's for it to hold the lock.
  bool backs(WorkerId id) const { return (*this)[id].entries >= quorum; }
  /// The latest grant still held.
  WorkerId holder() const { return holders.empty() ? WorkerId::None : holders.back(); }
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
  /// In order of their grants.
  std::vector<WorkerId> holders;
  /// These two are in the order of their numbers.
  std::deque<Item> entries;
  std::deque<Item> data;
  /// The last few, newest last, for views that let them fade.
  std::vector<RemovedEntry> removed;

  /// More than 1 once entries have been seen on several nodes.
  std::int32_t quorum = 1;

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
  void createEntry(const Event& event);
  void removeEntry(const Event& event);
  void setData(const Event& event);
};

/// Whether this event closes the sale of a request, and how.
std::optional<Outcome> outcomeOf(const Event& event);

}  // namespace locklab
