#pragma once

#include <deque>
#include <optional>

#include "backends/models/outbox.h"

namespace locklab::sim {

/// A lock that belongs to a connection, and is granted in order of arrival.
class LockQueue {
 public:
  /// Whether the caller holds it now.
  bool join(Caller caller) {
    if (!isHeldBy(caller.client)) queue_.push_back(caller);
    return isHeldBy(caller.client);
  }

  /// Gives up the lock or a place in the queue. Returns the caller whose turn that makes it.
  std::optional<Caller> leave(ClientId client) {
    if (!isHeldBy(client)) {
      std::erase_if(queue_, [&](const Caller& waiter) { return waiter.client == client; });
      return {};
    }
    queue_.pop_front();
    return queue_.empty() ? std::nullopt : std::optional{queue_.front()};
  }

  /// 0 if it is free.
  ClientId holder() const { return queue_.empty() ? 0 : queue_.front().client; }
  bool isHeldBy(ClientId client) const { return holder() == client; }

  auto fields() const { return std::tie(queue_); }

 private:
  std::deque<Caller> queue_;
};

}  // namespace locklab::sim
