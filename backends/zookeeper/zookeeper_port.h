#pragma once

#include "backends/loop/event_loop.h"
#include "backends/loop/port_settings.h"
#include "core/runtime/port.h"

namespace locklab {

/// A port on the ZooKeeper C client.
std::unique_ptr<Port> openZooKeeper(EventLoop& loop, PortSettings settings, PortListener& listener);

}  // namespace locklab
