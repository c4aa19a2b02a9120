#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/history/open_calls.h"
#include "core/history/run_header.h"
#include "core/history/state.h"
#include "core/history/text_hash.h"
#include "core/protocol/pool.h"

namespace locklab {

/// Joins what the workers believe and what the servers say has changed into one history.
///
/// It numbers the servers' items, tells the lock's entries from other data, and gives each its
/// owner. After it, each item is made once and removed once, and each call is answered once.
class Account {
 public:
  /// `commit` must apply each event to `state` before it returns.
  Account(const RunHeader& run, const State& state, std::function<void(const Event&)> commit);

  /// A worker's event, a fault, or an event of the ChangeWriter with its author as the worker.
  void accept(Event& event);
  /// Marks every call still open as unanswered.
  void closeCalls(Time now);

  /// Null if the server has no such item.
  const Item* find(Server server, std::string_view name) const;
  bool isEntry(const Item& item) const;
  /// How a fault that has just hit the item's owner would have removed it.
  std::optional<Removal> removalByFault(const Item& item, Time now) const;
  /// Whether the item's own value says that it may be taken over.
  static bool isPastDeadline(const Item& item, Time now);
  /// `since` is when it may still have been there.
  void remove(const Item& item, Removal cause, WorkerId author, Time since, Time now);

 private:
  struct Place {
    std::int32_t number;
    LockId lock;
  };
  using Places = std::unordered_map<std::string_view, Place, TextHash, std::equal_to<>,
                                    pool::Allocator<std::pair<const std::string_view, Place>>>;
  struct LastFault {
    Time at = Time::min();
    FaultKind kind{};
  };

  bool makesAnEntry(const Event& change) const;
  void closeCalls(WorkerId worker, Time now);
  void abandon(const Event& event);
  bool hasOwnDeadline(const Item& item) const;
  void takeRemoval(const Event& event);
  void nameWatch(Event& event) const;
  void set(Event& event);
  void findOwner(Event& event, const Item* known) const;
  void readDeadline(Event& event) const;
  void replace(const Item& known, const Event& event);
  void update(const Item& known, Event& event);

  const RunHeader& run_;
  const State& state_;
  std::function<void(const Event&)> commit_;
  OpenCalls calls_;
  /// By LockId.
  std::vector<TextId> lockKeys_;
  /// For each server: where the state has the item of each name.
  std::array<Places, serverNames.size()> places_;
  std::uint32_t lastNumber_ = 0;
  /// For each worker: the last fault that was to end its lease.
  std::vector<LastFault> faults_;
  /// A server has been restarted or replaced.
  bool hasLostData_ = false;
};

}  // namespace locklab
