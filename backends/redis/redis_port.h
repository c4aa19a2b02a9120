#pragma once

#include "backends/loop/event_loop.h"
#include "backends/loop/port_settings.h"
#include "core/runtime/port.h"

namespace locklab {

/// A port on hiredis.
std::unique_ptr<Port> openRedis(EventLoop& loop, PortSettings settings, PortListener& listener);

}  // namespace locklab
