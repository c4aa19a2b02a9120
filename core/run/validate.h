#pragma once

#include "core/recipes/catalogue.h"

namespace locklab {

/// Checks the scenario against itself and its recipe, and returns the recipe. Throws InputError.
const RecipeInfo& validate(const Scenario& scenario);

}  // namespace locklab
