#include "core/recipes/recipes.h"

namespace locklab {
namespace {

class None final : public Recipe {
 public:
  using Recipe::Recipe;

  Task<> serve() override { co_await sell(); }
};

}  // namespace

const RecipeFactory recipes::none = make<None>;

}  // namespace locklab
