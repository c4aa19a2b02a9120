#include "core/exercise/exercise.h"

#include <algorithm>

#include "core/lesson/course_keys.h"
#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "core/scenario/keys.h"
#include "core/scenario/scenario_file.h"
#include "core/study/search.h"

namespace locklab {
namespace {

constexpr std::size_t mostInAList = 40;
constexpr std::int64_t usualRuns = 200;
constexpr std::int64_t mostRuns = 10'000;

std::vector<FaultKind> readFaultKinds(const toml::node& node, std::string_view key) {
  std::vector<FaultKind> kinds;
  for (const toml::node& item : listIn(node, key, 0, faultNames.size())) {
    const std::string name = folded(item.value_or(std::string_view{}));
    const auto* found = std::ranges::find(faultNames, name);
    if (found == faultNames.end())
      refuse(item, key, Error::tr("expected {}, found {}.", listOf(faultNames), inQuotes(name)));
    kinds.push_back(static_cast<FaultKind>(found - faultNames.begin()));
  }
  return kinds;
}

std::vector<std::string> readFreeKeys(const toml::node& node) {
  std::vector<std::string> keys;
  for (const toml::node& item : listIn(node, "may_set", 0, mostInAList)) {
    const std::string& key = keys.emplace_back(folded(item.value_or(std::string_view{})));
    const Origins place{{"", originOf(item)}};
    key.starts_with("worker.") ? void(findKey(WorkerException{.origins = place}, key))
                               : void(findKey(Scenario{.origins = place}, key));
  }
  return keys;
}

Exercise::Check readCheck(const toml::table& table, const Exercise& exercise,
                          std::int32_t workers) {
  static constexpr std::array<std::string_view, 2> keysForAScenario{"goal", "expect"};
  Exercise::Check check;
  check.scenario.origins[""] = originOf(table);
  for (const auto& [key, node] : table) {
    if (key == "goal") {
      check.goal = readText(node, key);
    } else if (key == "expect") {
      continue;
    } else if (!exercise.wantsAScript()) {
      refuseKey(node, key, keysForAScenario);
    } else if (key == "search") {
      check.faults = readFaultKinds(node, key);
      if (check.runs == 0) check.runs = usualRuns;
    } else if (key == "runs") {
      check.runs = node.value_or(std::int64_t{0});
      if (check.runs < 1 || check.runs > mostRuns)
        refuse(node, key,
               Error::tr("expected {}, found {}.",
                         Error::tr("a whole number from {} to {}", 1, mostRuns), check.runs));
    } else if (key == "recipe" || key == "script") {
      refuse(node, key, Error::tr("a check runs the student's script, and names no other."));
    } else {
      readScenarioKey(check.scenario, std::string{key.str()}, node);
    }
  }
  if (check.goal.isEmpty()) refuse(table, "goal", Error::tr("is missing."));
  if (const toml::node* claims = table.get("expect"))
    check.claims =
        readClaims(*claims, exercise.wantsAScript() ? check.scenario.workerCount : workers);
  if (!exercise.wantsAScript() && check.claims.empty())
    refuse(table, "expect", Error::tr("is missing."));
  check.scenario.recipe = "script";
  checkConsistency(check.scenario);
  return check;
}

/// Returns how many workers it has.
std::int32_t readStarter(const toml::node& node, std::string_view ending, Exercise& exercise) {
  if (!node.is_string()) refuse(node, "starter", Error::tr("expected text in quotes."));
  const Script text = scriptIn(node);
  exercise.starter = text.text;
  // Blank lines before it make its errors name the lines of this file.
  const Scenario scenario =
      ending == "lua" ? Scenario{.recipe = "script", .script = text}
                      : parseScenario(std::string(text.linesBefore, '\n') + text.text, text.file);
  const RecipeInfo& recipe = validate(scenario);
  if (ending == "lua") exercise.server = recipe.lock.server;
  return scenario.workerCount;
}

}  // namespace

Exercise parseExercise(std::string_view toml, const std::string& path) {
  static constexpr std::array<std::string_view, 8> keys{"title",   "task",    "hints",   "ending",
                                                        "starter", "may_set", "may_use", "check"};
  const toml::table root = parseToml(toml, path);
  for (const auto& [key, node] : root) {
    if (!std::ranges::contains(keys, key.str())) refuseKey(node, key, keys);
  }
  const auto required = [&](std::string_view key) -> const toml::node& {
    if (!root.contains(key)) refuse({{"", path + ":1"}}, key, Error::tr("is missing."));
    return *root.get(key);
  };
  Exercise exercise{nameInCourse(path), readText(required("title"), "title"),
                    readText(required("task"), "task")};
  if (root.contains("hints")) {
    for (const toml::node& hint : listIn(required("hints"), "hints", 0, mostInAList))
      exercise.hints.push_back(readText(hint, "hints"));
  }
  const std::string ending = folded(required("ending").value_or(std::string_view{}));
  if (ending != "lua" && ending != "toml")
    refuse(required("ending"), "ending",
           Error::tr("expected {}, found {}.",
                     listOf(std::array<std::string_view, 2>{"lua", "toml"}), inQuotes(ending)));
  const std::int32_t workers = readStarter(required("starter"), ending, exercise);
  for (const std::string_view key : {"may_set", "may_use"}) {
    if (root.contains(key) && exercise.wantsAScript())
      refuse(required(key), key, Error::tr("applies only to {}.", "ending = \"toml\""));
  }
  if (root.contains("may_set")) exercise.freeKeys = readFreeKeys(required("may_set"));
  if (root.contains("may_use"))
    exercise.freeFaults = readFaultKinds(required("may_use"), "may_use");
  if (!required("check").is_array_of_tables())
    refuse(required("check"), "check",
           Error::tr("expected tables headed [[{}]], with double brackets.",
                     std::string_view{"check"}));
  for (const toml::node& table : listIn(required("check"), "check", 1, mostInAList))
    exercise.checks.push_back(readCheck(*table.as_table(), exercise, workers));
  return exercise;
}

Exercise readExerciseFile(const std::string& path) {
  return parseExercise(readTextFile(path), path);
}

bool isExerciseFile(const std::string& path) {
  return parseToml(readTextFile(path), path).contains("starter");
}

}  // namespace locklab
