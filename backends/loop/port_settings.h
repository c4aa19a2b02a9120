#pragma once

#include <functional>
#include <span>

#include "backends/loop/session_slot.h"
#include "core/scenario/address.h"

namespace locklab {

/// What a port on a real client needs to know.
struct PortSettings {
  /// Asked at each connect, since a failover moves the server.
  std::function<const Address&()> address;
  /// For Redis: that of the run's keys, which the port lists as it first writes them.
  std::string keyPrefix;
  /// For ZooKeeper.
  Duration sessionTimeout{};
  /// For MySQL: statements wait for a COMMIT.
  bool inTransactions = false;
  /// One for each worker.
  std::span<SessionSlot> sessions{};
  /// The worker whose slot this port fills, if any.
  WorkerId owner = WorkerId::None;
  /// For a Redis whose stream the lab follows; see `authorChannel`.
  bool signsCalls = false;
};

}  // namespace locklab
