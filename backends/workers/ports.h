#pragma once

#include "backends/loop/event_loop.h"
#include "backends/loop/port_settings.h"
#include "core/runtime/port.h"

namespace locklab {

/// Opens a port on the real client of `server`.
std::unique_ptr<Port> openPort(EventLoop& loop, Server server, PortSettings settings,
                               PortListener& listener);

}  // namespace locklab
