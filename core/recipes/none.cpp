#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

class None final : public Recipe {
 public:
  using Recipe::Recipe;

 private:
  Task<> serve() override { co_await doJob(); }
};

}  // namespace

RecipeInfo none() {
  using enum Step;
  return {.name = "none",
          .title = {QT_TRANSLATE_NOOP("core", "No lock")},
          .summary = {QT_TRANSLATE_NOOP("core",
                                        "Reads the stock, then writes it. Buyers who overlap read "
                                        "the same number, so sales go uncounted.")},
          .lock = {},
          .steps = {Read, Write},
          .make = make<None>};
}

}  // namespace locklab
