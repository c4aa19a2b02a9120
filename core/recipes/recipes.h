#pragma once

#include "core/runtime/recipe.h"

namespace locklab {

template <class Kind>
std::unique_ptr<Recipe> make(const Request& request) {
  return std::make_unique<Kind>(request);
}

/// Each is defined in the file of its name, and described in the catalogue.
namespace recipes {
extern const RecipeFactory none, redisToken, zkUnordered, zkOrdered;
}  // namespace recipes

}  // namespace locklab
