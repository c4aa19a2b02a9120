#include "core/recipes/recipes.h"

namespace locklab {
namespace {

class RedisSetnxArticle final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    if ((co_await redis.setIfAbsent(id)).ok()) co_return true;
    // The flaw: DEL is in a finally block, so it runs for a loser too.
    co_await release();
    co_return false;
  }

  Task<> release() override { co_await redis.remove(id); }
};

}  // namespace

const RecipeFactory recipes::redisSetnxArticle = make<RedisSetnxArticle>;

}  // namespace locklab
