#pragma once

#include <string>
#include <vector>

#include "core/history/run_header.h"
#include "core/runtime/connection.h"

/// Making, finding and removing what a run keeps on a server.
namespace locklab {

/// Makes the keys, znodes or tables that the run needs for this link: the lock's, or the stock.
/// On a server that others share it first registers them, so that they can be found after a crash.
Task<> createNames(const RunHeader& run, Connection& server, bool isShared);
/// Shows that the run is alive, for `heartbeatGrace` at least.
Task<> sendHeartbeat(std::string runId, Connection& server);
Task<bool> isRunAlive(std::string runId, Connection& server);
/// The ids of the runs that have names on the server, and whatever strangers have put among them.
Task<std::vector<std::string>> listRuns(Connection& server);
/// Removes the run's own names from this server, and nothing else.
Task<> removeNames(std::string runId, Connection& server);

}  // namespace locklab
