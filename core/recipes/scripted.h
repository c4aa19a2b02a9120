#pragma once

#include "core/recipes/recipe_info.h"

namespace locklab {

/// Compiles the script to see what it is. Throws InputError.
const RecipeInfo& scriptedRecipe(const Script& script);

}  // namespace locklab
