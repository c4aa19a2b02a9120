#include "core/recipes/recipes.h"

namespace locklab {
namespace {

class RedisSetnx final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  // One try, and no TTL.
  Task<bool> acquire() override { co_return (co_await redis.setIfAbsent(id)).ok(); }

  Task<> release() override { co_await redis.remove(id); }
};

}  // namespace

const RecipeFactory recipes::redisSetnx = make<RedisSetnx>;

}  // namespace locklab
