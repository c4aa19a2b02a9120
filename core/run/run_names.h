#pragma once

#include "core/history/run_header.h"
#include "core/runtime/connection.h"

namespace locklab {

/// Makes the keys, znodes or tables that the run needs for this link: the lock's, or the stock.
Task<> createNames(const RunHeader& run, Connection& server);

/// Removes the run's own names from this server, and nothing else.
Task<> removeNames(const RunHeader& run, Connection& server);

}  // namespace locklab
