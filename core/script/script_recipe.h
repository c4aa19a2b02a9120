#pragma once

#include "core/runtime/recipe.h"

namespace locklab::script {

/// The recipe that runs the scenario's script. Its coroutines throw InputError for an error in
/// that.
std::unique_ptr<Recipe> makeRecipe(const Request& request);

}  // namespace locklab::script
