#pragma once

#include <memory>
#include <span>

#include "core/history/run_header.h"
#include "core/text/message.h"

namespace locklab {

class Recipe;
struct Request;

struct RecipeInfo {
  std::string_view name;
  Phrase title;
  Phrase summary;
  LockDesign lock;
  /// The steps at which a fault can fire, in the order of a request.
  std::vector<Step> steps;
  std::unique_ptr<Recipe> (*make)(const Request&);
};

std::span<const RecipeInfo> catalogue();

/// The source of a recipe, and of the request that all recipes share, as it was built.
std::string_view recipeSource(std::string_view name);
std::string_view requestSource();

/// The recipe that the scenario names. Throws InputError.
const RecipeInfo& recipeOf(const Scenario& scenario);

}  // namespace locklab
