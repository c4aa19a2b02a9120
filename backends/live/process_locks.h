#pragma once

#include <deque>
#include <mutex>

#include "backends/loop/event_loop.h"
#include "core/runtime/port.h"

namespace locklab {

/// The one mutex and the one latch that a process's workers share, from any of its threads.
class ProcessLocks {
 public:
  /// A worker that is killed gives the mutex up, as a Java thread does its monitor.
  std::unique_ptr<Port> open(EventLoop& loop, PortListener& listener);

 private:
  class Client;
  struct Waiter {
    Client* client;
    Ticket ticket;
  };

  std::mutex guard_;
  /// The first holds the mutex.
  std::deque<Waiter> mutex_;
  std::optional<Waiter> latch_;
};

}  // namespace locklab
