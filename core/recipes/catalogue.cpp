#include "core/recipes/catalogue.h"

#include <algorithm>
#include <ranges>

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

std::vector<const RecipeInfo*> allRecipes() {
  std::vector<const RecipeInfo*> all;
  for (const std::span<const RecipeInfo> part : {catalogue(), libraries()}) {
    for (const RecipeInfo& recipe : part) all.push_back(&recipe);
  }
  return all;
}

std::string_view sourceOf(const Scenario& scenario) {
  if (scenario.script) return scenario.script->text;
  return recipeSource(recipeOf(scenario).lock.isDriven() ? "driver" : scenario.recipe);
}

const RecipeInfo& recipeOf(const Scenario& scenario) {
  if (scenario.script) return scriptedRecipe(*scenario.script);
  static const std::vector<const RecipeInfo*> all = allRecipes();
  if (const auto found = std::ranges::find(all, scenario.recipe, &RecipeInfo::name);
      found != all.end())
    return **found;
  const std::vector<std::string_view> names{std::from_range,
                                            all | std::views::transform(&RecipeInfo::name)};
  refuse(scenario.origins, "recipe",
         Error::tr("expected {}, found {}.", listOf(names), inQuotes(scenario.recipe)) +
             suggestion(scenario.recipe, names));
}

}  // namespace locklab
