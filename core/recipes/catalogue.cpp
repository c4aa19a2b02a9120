#include "core/recipes/catalogue.h"

#include "core/recipes/recipes.h"
#include "core/scenario/words.h"
#include "core/text/phrases.h"

namespace locklab {

std::span<const RecipeInfo> catalogue() {
  using enum Step;
  constexpr LockDesign oneKey{OwnerRule::OneEntry, Server::Redis};
  constexpr LockDesign oneZnode{OwnerRule::OneEntry, Server::ZooKeeper};
  constexpr LockDesign znodeQueue{OwnerRule::LowestSequence, Server::ZooKeeper};

  // clang-format off
  static const std::vector<RecipeInfo> all{
      {"none", phrase::noneTitle, phrase::noneSummary, {}, {Read, Write}, recipes::none},
      {"redis-token", phrase::redisTokenTitle, phrase::redisTokenSummary, oneKey, {Acquire, Wait, Read, Write, Release}, recipes::redisToken},
      {"zk-unordered", phrase::zkUnorderedTitle, phrase::zkUnorderedSummary, oneZnode, {Acquire, Watch, Wait, Read, Write, Release}, recipes::zkUnordered},
      {"zk-ordered", phrase::zkOrderedTitle, phrase::zkOrderedSummary, znodeQueue, {Acquire, List, Watch, Wait, Read, Write, Release}, recipes::zkOrdered},
  };
  // clang-format on
  return all;
}

const RecipeInfo& recipeOf(const Scenario& scenario) {
  std::vector<std::string_view> names;
  for (const RecipeInfo& recipe : catalogue()) {
    if (recipe.name == scenario.recipe) return recipe;
    names.push_back(recipe.name);
  }
  refuse(scenario.origins, "recipe",
         "expected " + listOf(names) + ", found " + inQuotes(scenario.recipe) + "." +
             suggestion(scenario.recipe, names));
}

}  // namespace locklab
