#include "app/commands.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/recorded.h"
#include "app/terminal.h"
#include "backends/live/live_lab.h"
#include "backends/sim/simulate.h"
#include "core/recipes/catalogue.h"

namespace locklab {

ExitStatus print(const Report& report, const Options& options) {
  fmt::print("{}", options.json ? toJson(report) + "\n" : toText(report));
  return report.verdicts().any(Verdict::Violated) ? SomethingViolated : NothingViolated;
}

ExitStatus runScenario(const Options& options) {
  const Scenario scenario = scenarioOf(options);
  Terminal terminal;
  Recorded recorded{terminal, options.record, true};
  const Report report = options.simulated ? simulate(scenario, recorded)
                                          : LiveLab{options.servers}.run(scenario, recorded);
  const ExitStatus status = print(report, options);
  recorded.finish(report.wall);
  return status;
}

ExitStatus listRecipes(const Options& options) {
  auto list = nlohmann::ordered_json::array();
  for (const RecipeInfo& recipe : catalogue()) {
    std::vector<std::string_view> steps;
    steps.reserve(recipe.steps.size());
    for (const Step step : recipe.steps) steps.push_back(nameOf(step));
    if (options.json) {
      list.push_back({{"name", recipe.name},
                      {"title", recipe.title.english},
                      {"description", recipe.summary.english},
                      {"steps", steps}});
    } else {
      fmt::print("{:<21}{}\n", recipe.name, recipe.summary.english);
    }
  }
  if (options.json) fmt::print("{}\n", list.dump(2));
  return NothingViolated;
}

}  // namespace locklab
