#pragma once

#include <toml++/toml.h>

#include "core/scenario/scenario.h"

namespace locklab {

/// What scenario and lesson files share. All of these throw InputError.

inline constexpr std::size_t largestTomlFile = 1 << 20;

/// At most one byte past the limit, which `parseToml` then refuses.
std::string readTomlText(const std::string& path);
/// `source` names the text in errors.
toml::table parseToml(std::string_view text, const std::string& source);

/// "race.toml:12".
std::string originOf(const toml::node& node);
[[noreturn]] void refuse(const toml::node& node, std::string_view key, std::string_view problem);

/// Reads one key of a scenario's top level, which may be a whole table.
void readScenarioKey(Scenario& scenario, const std::string& key, const toml::node& node);

}  // namespace locklab
