#include "core/run/validate.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/scenario/words.h"

namespace locklab {
namespace {

void checkFault(const Fault& fault, const RecipeInfo& recipe) {
  const auto step = fault.before ? fault.before : fault.after;
  if (step && std::ranges::find(recipe.steps, *step) == recipe.steps.end()) {
    std::vector<std::string_view> names;
    names.reserve(recipe.steps.size());
    for (const Step own : recipe.steps) names.push_back(nameOf(own));
    refuse(fault.origins, fault.before ? "fault.before" : "fault.after",
           fmt::format("expected a step of the recipe \"{}\" ({}), found \"{}\".", recipe.name,
                       listOf(names), nameOf(*step)));
  }
  if (recipe.lock.rule != OwnerRule::NoLock) return;

  if (fault.worker == WorkerId::Holder) {
    refuse(fault.origins, "fault.worker",
           fmt::format("expected a number: the recipe \"{}\" has no lock, so no holder.",
                       recipe.name));
  }
  if (fault.kind == FaultKind::Expire || !hitsOneWorker(*fault.kind)) {
    refuse(fault.origins, "fault.do",
           fmt::format("expected kill, pause or resume: the recipe \"{}\" has no lock to expire.",
                       recipe.name));
  }
}

}  // namespace

const RecipeInfo& validate(const Scenario& scenario) {
  checkConsistency(scenario);
  const RecipeInfo& recipe = recipeOf(scenario);
  for (const Fault& fault : scenario.faults) checkFault(fault, recipe);
  return recipe;
}

}  // namespace locklab
