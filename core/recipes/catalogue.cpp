#include "core/recipes/catalogue.h"

#include "core/recipes/scripted.h"
#include "core/scenario/errors.h"
#include "core/scenario/words.h"

namespace locklab {

std::span<const RecipeInfo> catalogue() {
// Declares the function that the recipe's file defines, and calls it.
#define RECIPE(function)          \
  [] {                            \
    extern RecipeInfo function(); \
    return function();            \
  }()
  // clang-format off
  static const std::vector<RecipeInfo> all{
      RECIPE(none),
      RECIPE(localMutex),
      RECIPE(redisSetnxArticle),
      RECIPE(redisSetnx),
      RECIPE(redisSpin),
      RECIPE(redisGetset),
      RECIPE(redisToken),
      RECIPE(redisWatchdog),
      RECIPE(redisQueue),
      RECIPE(redlock),
      RECIPE(redisAtomic),
      RECIPE(zkArticle),
      RECIPE(zkUnordered),
      RECIPE(zkOrderedNaive),
      RECIPE(zkOrdered),
      RECIPE(zkHandoff),
      RECIPE(mysqlTable),
      RECIPE(mysqlForUpdate),
      RECIPE(mysqlOptimistic),
      RECIPE(mysqlGetLock),
      RECIPE(redisReadWriteNaive),
      RECIPE(redisReadWrite),
      RECIPE(zkReadWrite),
      RECIPE(redisSemaphoreCounter),
      RECIPE(redisSemaphore),
      RECIPE(zkSemaphore),
  };
  // clang-format on
#undef RECIPE
  return all;
}

std::string_view sourceOf(const Scenario& scenario) {
  return scenario.script ? scenario.script->text : recipeSource(scenario.recipe);
}

const RecipeInfo& recipeOf(const Scenario& scenario) {
  if (scenario.script) return scriptedRecipe(*scenario.script);
  std::vector<std::string_view> names;
  for (const RecipeInfo& recipe : catalogue()) {
    if (recipe.name == scenario.recipe) return recipe;
    names.push_back(recipe.name);
  }
  refuse(scenario.origins, "recipe",
         Error::tr("expected {}, found {}.", listOf(names), inQuotes(scenario.recipe)) +
             suggestion(scenario.recipe, names));
}

}  // namespace locklab
