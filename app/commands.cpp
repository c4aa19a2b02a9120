#include "app/commands.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "backends/live/live_lab.h"
#include "backends/system/interrupts.h"
#include "core/recipes/catalogue.h"
#include "core/scenario/scenario_file.h"

namespace locklab {
namespace {

class Terminal final : public Audience {
  void begin(const RunHeader& /*header*/) override {}
  void show(std::span<const Event> /*events*/, Time /*now*/) override {}
  bool wantsStop() override { return wasInterrupted(); }
};

}  // namespace

ExitStatus runScenario(const Options& options) {
  const Scenario scenario = withOverrides(readScenarioFile(options.file), options);
  Terminal terminal;
  const Report report = LiveLab{options.servers}.run(scenario, terminal);
  fmt::print("{}", options.json ? toJson(report) + "\n" : toText(report));
  return report.verdicts().any(Verdict::Violated) ? SomethingViolated : NothingViolated;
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
      fmt::print("{:<14}{}\n", recipe.name, recipe.summary.english);
    }
  }
  if (options.json) fmt::print("{}\n", list.dump(2));
  return NothingViolated;
}

}  // namespace locklab
