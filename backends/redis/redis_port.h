#pragma once

#include <string>

#include "backends/loop/event_loop.h"
#include "core/runtime/port.h"

namespace locklab {

/// Gives the host and port. It is asked at each connect, since a failover moves the server.
using Locate = std::function<std::pair<std::string, int>()>;

/// A port on hiredis. Its keys are named after `runId`.
std::unique_ptr<Port> openRedis(EventLoop& loop, Locate locate, std::string_view runId,
                                PortListener& listener);

}  // namespace locklab
