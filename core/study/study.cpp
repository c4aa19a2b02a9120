#include "core/study/study.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "core/scenario/keys.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

bool hasRepeats(const std::vector<std::string>& words) {
  return std::set(words.begin(), words.end()).size() < words.size();
}

Scenario scenarioAt(const Study& study, std::size_t point, std::size_t recipe) {
  Scenario scenario = study.scenario;
  assign(scenario, "recipe", study.recipes[recipe], "--recipes");
  loadNamedScript(scenario);
  // An order is of one recipe's calls.
  if (scenario.recipe != study.scenario.recipe || study.sweep) scenario.moves.reset();
  if (!study.sweep) return scenario;

  overrideSetting(scenario, study.sweep->key, study.sweep->values[point], "--sweep");
  if (study.sweep->key == "workers.count") {
    // What the scenario says of a worker applies only where the sweep has that worker.
    std::erase_if(scenario.exceptions,
                  [&](const WorkerException& own) { return !scenario.has(own.id); });
    std::erase_if(scenario.faults,
                  [&](const Fault& fault) { return number(fault.worker) > scenario.workerCount; });
  }
  return scenario;
}

// A ZooKeeper that has just started runs interpreted code, which would slow the first recipe.
Trial warmUpFor(const Trial& first) {
  Scenario scenario{.recipe = first.scenario.recipe,
                    .script = first.scenario.script,
                    .driver = first.scenario.driver,
                    .stock = mostStock,
                    .store = first.scenario.store,
                    .workerCount = 4,
                    .duration = 300ms,
                    .work = {}};
  return {scenario, first.point, first.recipe, 0, true};
}

}  // namespace

Sweep parseSweep(std::string_view text) {
  const std::size_t equals = text.find('=');
  const Sweep sweep{std::string{trimmed(text.substr(0, equals))},
                    splitAtCommas(text.substr(equals + 1))};
  const auto isNumeric = [](const std::string& value) {
    return value.find_first_of("0123456789.") == 0;
  };
  if (equals == std::string_view::npos || sweep.key == "title" ||
      !std::ranges::all_of(sweep.values, isNumeric)) {
    throw InputError(
        Error::tr("--sweep: expected a numeric setting and its values, such as "
                  "workers.count=2,5,10, found {}.",
                  inQuotes(text)));
  }
  if (hasRepeats(sweep.values) || sweep.values.size() > Study::mostPoints) {
    throw InputError(
        Error::tr("--sweep: expected at most {} values, all different.", Study::mostPoints));
  }
  return sweep;
}

std::vector<Trial> planTrials(const Study& study) {
  if (study.recipes.size() < 2 || hasRepeats(study.recipes)) {
    throw InputError(Error::tr(
        "--recipes: expected two or more different recipes, such as zk-unordered,zk-ordered."));
  }
  std::vector<Trial> trials;
  std::optional<Trial> warmUp;
  for (std::size_t point = 0; point < study.points(); ++point) {
    for (int round = 0; round < study.rounds; ++round) {
      for (std::size_t recipe = 0; recipe < study.recipes.size(); ++recipe) {
        const Trial& trial =
            trials.emplace_back(Trial{scenarioAt(study, point, recipe), point, recipe, round});
        const std::optional<Server> server = validate(trial.scenario).lock.server;
        if (!warmUp && (server == Server::ZooKeeper || trial.scenario.store == Server::ZooKeeper))
          warmUp = warmUpFor(trial);
      }
    }
  }
  if (warmUp) trials.insert(trials.begin(), *warmUp);
  return trials;
}

}  // namespace locklab
