#pragma once

#include <span>
#include <string_view>

#include "core/recipes/recipe_info.h"

namespace locklab {

/// The recipes that we wrote.
std::span<const RecipeInfo> catalogue();
/// Those that run a real library in a driver, and what they have in common.
std::span<const RecipeInfo> libraries();
RecipeInfo anyDriver();
/// Both.
std::vector<const RecipeInfo*> allRecipes();

/// The source of a recipe, and of the request that all recipes share, as it was built.
std::string_view recipeSource(std::string_view name);
std::string_view requestSource();

/// Of the scenario's recipe or script.
std::string_view sourceOf(const Scenario& scenario);

/// The recipe that the scenario names, or what its script amounts to. Throws InputError.
const RecipeInfo& recipeOf(const Scenario& scenario);

}  // namespace locklab
