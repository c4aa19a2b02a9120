#pragma once

#include "core/history/run_header.h"
#include "core/runtime/connection.h"

namespace locklab {

/// Makes the keys, znodes or tables that the run needs for this link: the lock's, or the stock.
/// On a server that others share it first registers them, so that they can be found after a crash.
Task<> createNames(const RunHeader& run, Connection& server, bool isShared);
/// Shows that the run is alive, for `heartbeatGrace` at least.
Task<> sendHeartbeat(Connection& server, std::int32_t workers);
/// Removes the run's own names from this server, and nothing else. With 0 `workers`, their number
/// is taken from the registration.
Task<> removeNames(Connection& server, std::int32_t workers);

}  // namespace locklab
