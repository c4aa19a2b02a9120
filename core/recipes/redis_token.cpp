#include "core/recipes/recipes.h"

namespace locklab {
namespace {

constexpr Script deleteIfMine{R"lua(
  if redis.call('GET', KEYS[1]) == ARGV[1] then
    redis.call('DEL', KEYS[1])
    return {'removed', ARGV[1], 0}
  end)lua"};

class RedisToken final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      const Reply set = co_await redis.setIfAbsent(Step::Acquire, id, ttl());
      if (set.ok()) co_return true;
      // A SET whose reply was lost may have been applied.
      if (!set.answered() && co_await isMine()) co_return true;
      co_await retryPause();
    }
  }

  Task<bool> isMine() {
    for (;;) {
      const Reply key = co_await redis.get(Step::Acquire);
      if (key.answered()) co_return key.name.id == id;
    }
  }

  Task<> release() override {
    for (;;) {
      const Reply reply = co_await redis.eval(Step::Release, deleteIfMine, id);
      if (reply.answered()) co_return;
    }
  }
};

}  // namespace

const RecipeFactory recipes::redisToken = make<RedisToken>;

}  // namespace locklab
