#pragma once

#include "core/scenario/scenario.h"

namespace locklab::test {

/// A few workers with up to four faults of any kind, at times and at steps. Leases, work and
/// faults are of like lengths, so that some faults do harm and others only come near it.
Scenario randomScenario(std::string_view recipe, std::uint64_t seed);

/// The same with several locks, readers, permits, patience, late commits and `abandon`.
Scenario randomWiderScenario(std::string_view recipe, std::uint64_t seed);

}  // namespace locklab::test
