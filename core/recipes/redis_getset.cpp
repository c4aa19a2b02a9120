#include "core/recipes/recipes.h"

namespace locklab {
namespace {

class RedisGetset final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      if ((co_await redis.setDeadline(Op::RedisSetIfAbsent, id, ttl())).ok()) co_return true;

      // The flaw: the deadline was set by another worker's clock.
      const Reply seen = co_await redis.get();
      if (seen.deadline > 0 && seen.deadline < redis.clock()) {
        const Reply old = co_await redis.setDeadline(Op::RedisGetSet, id, ttl());
        // Of all who take it over, only the first gets back the value that it saw.
        if (old.status == Status::Missing || old.name == seen.name) co_return true;
      }
      co_await retryPause();
    }
  }

  Task<> release() override { co_await redis.remove(id); }
};

}  // namespace

const RecipeFactory recipes::redisGetset = make<RedisGetset>;

}  // namespace locklab
