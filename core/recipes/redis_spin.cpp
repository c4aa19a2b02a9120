#include "core/recipes/recipes.h"

namespace locklab {
namespace {

class RedisSpin final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    while (!(co_await redis.setIfAbsent(id)).ok()) co_await retryPause();
    // The first flaw: a crash before this call leaves a key that never expires.
    if (ttl()) co_await redis.expire(id, *ttl());
    co_return true;
  }

  // The second: after the TTL, the key is someone else's.
  Task<> release() override { co_await redis.remove(id); }
};

}  // namespace

const RecipeFactory recipes::redisSpin = make<RedisSpin>;

}  // namespace locklab
