#pragma once

#include <memory>
#include <span>

#include "core/history/run_header.h"
#include "core/text/message.h"

namespace locklab {

class Recipe;
struct Request;

struct RecipeInfo {
  enum Trait : std::uint8_t {
    /// lock.expiry applies.
    Expires = 1,
    /// Its grants carry numbers, for fencing.
    Fences = 2,
    /// It waits for lock.retry between tries.
    Polls = 4,
    /// Its `wait` is a call to the server.
    WaitsInACall = 8,
  };

  std::string_view name;
  Phrase title;
  Phrase summary;
  LockDesign lock;
  /// The steps at which a fault can fire, in the order of a request.
  std::vector<Step> steps;
  std::unique_ptr<Recipe> (*make)(const Request&);
  int traits = 0;
  /// The one store that it works on, if it cares.
  std::optional<Server> store{};

  bool has(Trait trait) const { return (traits & trait) != 0; }
};

std::span<const RecipeInfo> catalogue();

/// The source of a recipe, and of the request that all recipes share, as it was built.
std::string_view recipeSource(std::string_view name);
std::string_view requestSource();

/// The recipe that the scenario names. Throws InputError.
const RecipeInfo& recipeOf(const Scenario& scenario);

}  // namespace locklab
