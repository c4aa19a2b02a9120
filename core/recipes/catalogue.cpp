#include "core/recipes/catalogue.h"

#include "core/recipes/recipes.h"
#include "core/scenario/errors.h"
#include "core/scenario/words.h"
#include "core/text/phrases.h"

namespace locklab {

std::span<const RecipeInfo> catalogue() {
  using enum Step;
  using enum RecipeInfo::Trait;
  constexpr LockDesign inProcess{OwnerRule::OneEntry};
  constexpr LockDesign fiveKeys{OwnerRule::Majority, Server::Redis};
  constexpr LockDesign oneKey{OwnerRule::OneEntry, Server::Redis};
  constexpr LockDesign renewedKey{OwnerRule::OneEntry, Server::Redis, true};
  constexpr LockDesign oneZnode{OwnerRule::OneEntry, Server::ZooKeeper};
  constexpr LockDesign znodeQueue{OwnerRule::LowestSequence, Server::ZooKeeper};

  // clang-format off
  static const std::vector<RecipeInfo> all{
      {"none", phrase::noneTitle, phrase::noneSummary, {}, {Read, Write}, recipes::none},
      {"local-mutex", phrase::localMutexTitle, phrase::localMutexSummary, inProcess, {Acquire, Read, Write, Release}, recipes::localMutex},
      {"redis-setnx-article", phrase::redisSetnxArticleTitle, phrase::redisSetnxArticleSummary, oneKey, {Acquire, Read, Write, Release}, recipes::redisSetnxArticle},
      {"redis-setnx", phrase::redisSetnxTitle, phrase::redisSetnxSummary, oneKey, {Acquire, Read, Write, Release}, recipes::redisSetnx},
      {"redis-spin", phrase::redisSpinTitle, phrase::redisSpinSummary, oneKey, {Acquire, Wait, SetTtl, Read, Write, Release}, recipes::redisSpin, Expires | Polls},
      {"redis-getset", phrase::redisGetsetTitle, phrase::redisGetsetSummary, oneKey, {Acquire, Wait, Read, Write, Release}, recipes::redisGetset, Expires | Polls},
      {"redis-token", phrase::redisTokenTitle, phrase::redisTokenSummary, oneKey, {Acquire, Wait, Read, Write, Release}, recipes::redisToken, Expires | Fences | Polls},
      {"redis-watchdog", phrase::redisWatchdogTitle, phrase::redisWatchdogSummary, renewedKey, {Acquire, Subscribe, Wait, Read, Renew, Write, Release}, recipes::redisWatchdog, Expires | Fences},
      {"redis-queue", phrase::redisQueueTitle, phrase::redisQueueSummary, oneKey, {Acquire, Wait, Read, Write, Release}, recipes::redisQueue, Expires | Fences | WaitsInACall},
      {"redlock", phrase::redlockTitle, phrase::redlockSummary, fiveKeys, {Acquire, Wait, Read, Write, Release}, recipes::redlock, Expires | Polls},
      {"redis-atomic", phrase::redisAtomicTitle, phrase::redisAtomicSummary, {}, {Write}, recipes::redisAtomic, 0, Server::Redis},
      {"zk-article", phrase::zkArticleTitle, phrase::zkArticleSummary, oneZnode, {Acquire, Watch, Wait, Read, Write, Release}, recipes::zkArticle, Expires},
      {"zk-unordered", phrase::zkUnorderedTitle, phrase::zkUnorderedSummary, oneZnode, {Acquire, Watch, Wait, Read, Write, Release}, recipes::zkUnordered, Expires | Fences},
      {"zk-ordered-naive", phrase::zkOrderedNaiveTitle, phrase::zkOrderedNaiveSummary, znodeQueue, {Acquire, List, Watch, Wait, Read, Write, Release}, recipes::zkOrderedNaive, Expires},
      {"zk-ordered", phrase::zkOrderedTitle, phrase::zkOrderedSummary, znodeQueue, {Acquire, List, Watch, Wait, Read, Write, Release}, recipes::zkOrdered, Expires | Fences},
      {"zk-handoff", phrase::zkHandoffTitle, phrase::zkHandoffSummary, znodeQueue, {Acquire, List, Watch, Wait, Read, Write, Release}, recipes::zkHandoff, Expires | Fences},
      {"mysql-table", phrase::mysqlTableTitle, phrase::mysqlTableSummary, {OwnerRule::OneEntry, Server::MySql}, {Acquire, Wait, Read, Write, Release}, recipes::mysqlTable, Expires | Polls},
      {"mysql-for-update", phrase::mysqlForUpdateTitle, phrase::mysqlForUpdateSummary, {OwnerRule::RowLock, Server::MySql}, {Acquire, Read, Write, Release}, recipes::mysqlForUpdate, 0, Server::MySql},
      {"mysql-optimistic", phrase::mysqlOptimisticTitle, phrase::mysqlOptimisticSummary, {}, {Read, Write}, recipes::mysqlOptimistic, 0, Server::MySql},
      {"mysql-get-lock", phrase::mysqlGetLockTitle, phrase::mysqlGetLockSummary, {OwnerRule::NamedLock, Server::MySql}, {Acquire, Read, Write, Release}, recipes::mysqlGetLock},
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
         Error::tr("expected {}, found {}.", listOf(names), inQuotes(scenario.recipe)) +
             suggestion(scenario.recipe, names));
}

}  // namespace locklab
