#pragma once

#include <span>
#include <string>

#include "backends/loop/event_loop.h"
#include "backends/loop/session_slot.h"
#include "core/runtime/port.h"

namespace locklab {

struct ZooKeeperSettings {
  /// HOST:PORT[,…][/chroot]
  std::string address;
  std::string runId;
  Duration sessionTimeout{};
  /// One for each worker.
  std::span<SessionSlot> slots;
  /// The worker whose slot this port fills, if any.
  WorkerId owner = WorkerId::None;
};

/// A port on the ZooKeeper C client.
std::unique_ptr<Port> openZooKeeper(EventLoop& loop, ZooKeeperSettings settings,
                                    PortListener& listener);

}  // namespace locklab
