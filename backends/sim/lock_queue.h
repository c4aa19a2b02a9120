#pragma once

#include "backends/sim/wire.h"

namespace locklab::sim {

/// A lock that belongs to a connection, and is granted in order of arrival.
class LockQueue {
 public:
  /// `grant` makes the answer to a request whose turn has come.
  explicit LockQueue(std::function<Reply(const Call&)> grant) : grant_(std::move(grant)) {}

  void join(Wire& wire, const Request& request) {
    if (isHeldBy(wire)) return wire.answer(request.ticket, grant_(request.call));
    queue_.push_back({&wire, request});
    wire.block();
    if (queue_.size() == 1) serveFirst();
  }

  /// Gives up the lock or a place in the queue.
  void leave(const Wire& wire) {
    const bool held = isHeldBy(wire);
    std::erase_if(queue_, [&](const Waiter& waiter) { return waiter.wire == &wire; });
    if (held && !queue_.empty()) serveFirst();
  }

  void clear() { queue_.clear(); }
  bool isHeld() const { return !queue_.empty(); }
  bool isHeldBy(const Wire& wire) const { return isHeld() && queue_.front().wire == &wire; }

 private:
  struct Waiter {
    Wire* wire;
    Request request;
  };

  void serveFirst() {
    const auto& [wire, request] = queue_.front();
    wire->answer(request.ticket, grant_(request.call));
    wire->unblock();
  }

  std::function<Reply(const Call&)> grant_;
  std::deque<Waiter> queue_;
};

}  // namespace locklab::sim
