#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "core/history/event.h"
#include "core/history/run_header.h"

namespace locklab {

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

/// A key, znode, row or database lock. It is an entry if it stands for the lock or a place in its
/// queue, and otherwise data.
struct Item {
  ItemId id;
  TextId name{};
  TextId content{};
  std::int32_t version = 0;
  LockId lock{};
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

/// A worker that believes that it has a lock, however often it has taken it.
struct Holder {
  WorkerId worker;
  Mode mode;
  /// Counts the run's grants.
  std::int64_t grant;

  bool operator==(const Holder&) const = default;
};

/// One lock, as its workers believe it to be and as its servers have it.
struct LockState {
  /// Follows an event about an item, other than the removal of an entry.
  void setItem(const Event& event);
  void removeItem(std::int32_t number);
  void addHolder(const Holder& holder);
  void removeHolder(WorkerId worker);

  /// The entry or the data with this number.
  const Item* find(std::int32_t number) const;
  Item* findEntry(std::int32_t number);
  const Item* findEntry(std::int32_t number) const;
  /// Whom the server names as the owner, or as the first of several.
  WorkerId owner() const {
    return ownersEntry() == nullptr ? WorkerId::None : ownersEntry()->owner();
  }
  /// The entry that makes it so, or the first of a majority. Null if there is no owner.
  const Item* ownersEntry() const;
  /// Whether the servers have enough entries of this take for it to hold the lock.
  bool backs(RequestId take) const;
  /// Whether its holders break the rule of exclusion.
  bool isOverfull(std::int32_t permits) const {
    return std::ssize(holders) > permits && (permits > 1 || writers > 0);
  }

  bool operator==(const LockState&) const = default;

  /// In order of their grants.
  std::vector<Holder> holders;
  std::int32_t writers = 0;
  /// More than 1 once entries have been seen on several nodes.
  std::int32_t quorum = 1;
  /// These two are in the order of their numbers.
  std::deque<Item> entries;
  std::deque<Item> data;
};

/// As the server has it.
std::int32_t freePermits(const LockState& lock, const RunHeader& run);

}  // namespace locklab
