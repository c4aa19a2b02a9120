#pragma once

#include "core/recipes/catalogue.h"

namespace locklab {

/// Checks the scenario against itself and its recipe, and returns the recipe. Throws InputError.
const RecipeInfo& validate(const Scenario& scenario);

/// The steps at which a fault can fire, in the order of a request.
std::vector<Step> stepsOf(const Scenario& scenario);

/// Where the stock will live. A recipe that works on one store only does not need it named.
Server storeOf(const Scenario& scenario);

/// Whether a fault by click would make sense in a run of this scenario.
bool canApply(const Fault& fault, const Scenario& scenario);

/// Why the workers cannot be made to go one call at a time; empty if they can.
std::string objectionToMoves(const Scenario& scenario);

/// Why only real servers can run it; empty if the simulator can too.
std::string objectionToSimulating(const Scenario& scenario);
/// Throws that as an InputError.
void checkCanBeSimulated(const Scenario& scenario);

}  // namespace locklab
