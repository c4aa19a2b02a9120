#pragma once

#include <deque>
#include <map>
#include <optional>

#include "backends/models/outbox.h"
#include "core/protocol/command.h"

namespace locklab::sim {

/// The mutexes and the latch that one process's workers share. Live workers use it too.
class ProcessServer {
 public:
  void serve(Caller caller, const Command& command, Time now, Outbox& outbox);
  /// A worker that is killed gives its mutexes up, as a Java thread does its monitors.
  void disconnect(ClientId client, Outbox& outbox);
  // Nothing here has a deadline, or outlives its process.
  static Time nextDue() { return Time::max(); }
  void advance(Time /*now*/, Outbox& /*outbox*/) {}
  void restart(Time /*now*/, Outbox& /*outbox*/) {}

  auto fields() const { return std::tie(mutexes_, latch_); }

 private:
  struct Place {
    auto fields() const { return std::tie(caller, take); }

    Caller caller;
    std::uint32_t take;
  };
  /// The first holds the mutex.
  using Queue = std::deque<Place>;

  /// With no take, it is all of the client's places.
  static void leave(Queue& queue, ClientId client, std::optional<std::uint32_t> take,
                    Outbox& outbox);

  std::map<LockId, Queue> mutexes_;
  std::optional<Caller> latch_;
};

}  // namespace locklab::sim
