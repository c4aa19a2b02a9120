#pragma once

#include "core/analysis/report.h"
#include "core/run/audience.h"
#include "core/run/engine.h"

namespace locklab {

inline constexpr Duration defaultTimeLimit = 60s;

/// Validates the scenario, and fills in all but the servers. Throws InputError.
RunHeader headerFor(const Scenario& scenario, std::string engine, std::string runId);

/// Plays a validated scenario on an engine from set-up to clear-up.
/// Throws SystemError, or InputError if a server would change the scenario, after ending the
/// history and clearing up what it still can.
Report play(const RunHeader& header, Engine& engine, Audience& audience);

}  // namespace locklab
