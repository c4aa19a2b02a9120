#pragma once

#include <string>
#include <string_view>

#include "core/scenario/scenario.h"

namespace locklab {

/// Reads each key of a TOML scenario. `source` names it in errors. Throws InputError.
/// The keys are not yet checked against each other, since overrides may follow.
Scenario parseScenario(std::string_view toml, const std::string& source);
Scenario readScenarioFile(const std::string& path);

/// TOML that `parseScenario` reads back to the same scenario.
std::string toToml(const Scenario& scenario);

}  // namespace locklab
