#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "backends/models/outbox.h"
#include "core/runtime/worker.h"

/// The search of all orders. Frames cannot be copied, so a worker's state is the list of what it
/// has been told, and a server's is a copy of its model. Each step of either is worked out once.
namespace locklab::orders {

/// One thing that a worker is told.
struct Input {
  enum class Type : std::uint8_t { Signal, Reply, Notice };

  static Input of(const Signal& signal);
  static Input of(Link::Use use, Reply reply);
  static Input of(Link::Use use, Notice notice);

  Type type{};
  Link::Use use{};
  Signal signal{};
  Reply reply{};
  Notice notice{};
  std::uint64_t digest = 0;
};

/// One thing that is asked of a server.
struct Errand {
  enum class Type : std::uint8_t {
    Call,
    /// The connection drops.
    Drop,
    /// All the worker's connections do, for good.
    Leave,
    EndLease,
    /// Its blocking call times out.
    EndWait,
    PassTime,
  };

  static Errand of(Type type, sim::ClientId client, Duration time = {});
  /// Has its own copy of the command, which other threads may then read.
  static Errand ofCall(sim::ClientId client, const Command& command);

  Type type{};
  sim::ClientId client = 0;
  Duration time{};
  Command command{};
  std::uint64_t digest = 0;
};

/// A worker's connection. `session` counts those that it has had on ZooKeeper.
constexpr sim::ClientId clientOf(WorkerId worker, Link::Use use = Link::Use::Lock,
                                 std::size_t session = 0) {
  return sim::clientId(worker, session << 4 | (static_cast<std::size_t>(use) + 1));
}
constexpr Link::Use useOf(sim::ClientId client) {
  return static_cast<Link::Use>((client & 0xf) - 1);
}

/// The steps that are known from one state, by digest. Any thread may add one, and none is removed.
template <class Value>
class Steps {
 public:
  const Value* find(std::uint64_t digest) {
    const std::scoped_lock lock{mutex_};
    return findLocked(digest);
  }
  /// If another thread was first, its equal step stands, and the second is false.
  std::pair<const Value*, bool> add(std::uint64_t digest, std::unique_ptr<Value> step) {
    const std::scoped_lock lock{mutex_};
    if (const Value* known = findLocked(digest)) return {known, false};
    return {steps_.emplace_back(digest, std::move(step)).second.get(), true};
  }

 private:
  const Value* findLocked(std::uint64_t digest) const {
    for (const auto& [own, step] : steps_) {
      if (own == digest) return step.get();
    }
    return nullptr;
  }

  std::mutex mutex_;
  std::vector<std::pair<std::uint64_t, std::unique_ptr<Value>>> steps_;
};

}  // namespace locklab::orders
