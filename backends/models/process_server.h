#pragma once

#include "backends/models/lock_queue.h"
#include "core/protocol/command.h"

namespace locklab::sim {

/// The mutex and the latch that one process's workers share.
class ProcessServer {
 public:
  void serve(Caller caller, const Command& command, Time /*now*/, Outbox& outbox) {
    if (const auto* call = std::get_if<ProcessCall>(&command)) {
      switch (*call) {
        case ProcessCall::LockMutex:
          if (!mutex_.join(caller)) return;
          break;
        case ProcessCall::UnlockMutex: unlock(caller.client, outbox); break;
        case ProcessCall::AwaitNewLatch: latch_ = caller; return;
        case ProcessCall::OpenLatch:
          if (const auto waiter = std::exchange(latch_, {})) outbox.answer(*waiter, {});
          break;
      }
    }
    outbox.answer(caller, {});
  }

  void disconnect(ClientId client, Outbox& outbox) {
    unlock(client, outbox);
    if (latch_ && latch_->client == client) latch_.reset();
  }

  // Nothing here has a deadline, or outlives its process.
  static Time nextDue() { return Time::max(); }
  void advance(Time /*now*/, Outbox& /*outbox*/) {}
  void restart(Time /*now*/, Outbox& /*outbox*/) {}

  auto fields() const { return std::tie(mutex_, latch_); }

 private:
  void unlock(ClientId client, Outbox& outbox) {
    if (const auto next = mutex_.leave(client)) outbox.answer(*next, {});
  }

  LockQueue mutex_;
  std::optional<Caller> latch_;
};

}  // namespace locklab::sim
