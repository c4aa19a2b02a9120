#pragma once

#include "core/protocol/command.h"
#include "core/protocol/reply.h"

namespace locklab {

/// How long after its last heartbeat a run still counts as alive.
inline constexpr Duration heartbeatGrace = 10s;

class PortListener {
 public:
  virtual ~PortListener() = default;
  virtual void onReply(Ticket ticket, Reply&& reply) = 0;
  virtual void onNotice(const Notice& notice) = 0;
};

/// One connection to one server. It connects when first used and again after a drop, and never
/// calls its listener from inside one of these methods. Destroying it is a crash: the server
/// is told nothing.
class Port {
 public:
  virtual ~Port() = default;

  virtual void send(Ticket ticket, const Command& command) = 0;
  /// While frozen, nothing is read or sent, not even a ping.
  virtual void freeze(bool frozen) = 0;
  /// Cuts the connection with no goodbye. What the listener hears of open calls is then stale.
  virtual void drop() {}
  /// Once a ZooKeeper session has expired or a MySQL connection dropped, every call fails until
  /// this is called.
  virtual void renewSession() {}
  /// Says goodbye, so that the server need not keep the session. Nothing may be sent after it.
  virtual void close() {}
};

}  // namespace locklab
