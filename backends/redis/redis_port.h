#pragma once

#include <string>

#include "backends/loop/event_loop.h"
#include "core/runtime/port.h"

namespace locklab {

/// A port on hiredis. Its keys are named after `runId`.
std::unique_ptr<Port> openRedis(EventLoop& loop, std::string host, int port, std::string runId,
                                PortListener& listener);

}  // namespace locklab
