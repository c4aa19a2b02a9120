#pragma once

#include "core/history/run_header.h"
#include "core/runtime/connection.h"

namespace locklab {

/// Makes the keys and znodes that the run needs on this server, and sets the stock.
Task<> createNames(const RunHeader& run, Connection& server);

/// Removes the run's own names from this server, and nothing else.
Task<> removeNames(Connection& server);

}  // namespace locklab
