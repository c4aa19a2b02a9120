#pragma once

#include "core/history/run_header.h"
#include "core/history/state.h"
#include "core/run/survey.h"
#include "core/runtime/connection.h"

namespace locklab {

/// Reads the lock's entries on one server, in order of sequence.
Task<std::vector<Sighting>> lookAtLock(Connection& server, OwnerRule rule, const State& state);

}  // namespace locklab
