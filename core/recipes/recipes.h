#pragma once

#include "core/runtime/recipe.h"

namespace locklab {

template <class Kind>
std::unique_ptr<Recipe> make(const Request& request) {
  return std::make_unique<Kind>(request);
}

/// Each is defined in the file of its name, and described in the catalogue.
namespace recipes {
extern const RecipeFactory none, localMutex, redisSetnxArticle, redisSetnx, redisSpin, redisGetset,
    redisToken, redisWatchdog, redisQueue, redlock, redisAtomic, zkArticle, zkUnordered,
    zkOrderedNaive, zkOrdered, zkHandoff, mysqlTable, mysqlForUpdate, mysqlOptimistic, mysqlGetLock;
}  // namespace recipes

}  // namespace locklab
