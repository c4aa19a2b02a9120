#pragma once

#include <span>
#include <string>

#include "backends/loop/event_loop.h"
#include "backends/loop/session_slot.h"
#include "backends/servers/address.h"
#include "core/runtime/port.h"

namespace locklab {

struct MySqlSettings {
  Address address;
  std::string runId;
  /// Statements wait for a COMMIT.
  bool inTransactions = false;
  /// One for each worker.
  std::span<SessionSlot> slots;
  /// The worker whose slot this port fills, if any.
  WorkerId owner = WorkerId::None;
};

/// A port on MariaDB Connector/C.
std::unique_ptr<Port> openMySql(EventLoop& loop, MySqlSettings settings, PortListener& listener);

}  // namespace locklab
