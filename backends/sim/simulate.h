#pragma once

#include "core/analysis/report.h"
#include "core/run/audience.h"

namespace locklab {

/// Plays the scenario in virtual time, as fast as the audience lets it. The same scenario, seed
/// and clicks give the same events. Any number of threads may call it. Throws InputError.
Report simulate(const Scenario& scenario, Audience& audience);

}  // namespace locklab
