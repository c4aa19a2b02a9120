#pragma once

#include <toml++/toml.h>

#include "core/scenario/scenario.h"
#include "core/scenario/text_file.h"

namespace locklab {

/// What scenario and lesson files share. All of these throw InputError.

/// `source` names the text in errors.
toml::table parseToml(std::string_view text, const std::string& source);

/// "race.toml:12".
std::string originOf(const toml::node& node);
[[noreturn]] void refuse(const toml::node& node, std::string_view key, std::string_view problem);

/// The script that a string holds.
Script scriptIn(const toml::node& node);

/// Reads one key of a scenario's top level, which may be a whole table.
void readScenarioKey(Scenario& scenario, const std::string& key, const toml::node& node);

}  // namespace locklab
