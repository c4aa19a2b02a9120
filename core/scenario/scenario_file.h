#pragma once

#include <string>
#include <string_view>

#include "core/scenario/scenario.h"

namespace locklab {

/// Reads each key of a TOML scenario. `source` names it in errors. Throws InputError.
/// The keys are not yet checked against each other, since overrides may follow.
Scenario parseScenario(std::string_view toml, const std::string& source);
/// With its script, if it names one. A script's own file gives the default scenario.
Scenario readScenarioFile(const std::string& path);
/// These read the script that `recipe` names, if it does: as the file at `path` has given that
/// name, or as the user has typed it.
void loadScriptBeside(const std::string& path, Scenario& scenario);
void loadNamedScript(Scenario& scenario);

/// TOML that `parseScenario` reads back to the same scenario.
std::string toToml(const Scenario& scenario);

}  // namespace locklab
