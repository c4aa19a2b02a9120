#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

constexpr auto countDown = R"lua(--countDown
  local free = tonumber(redis.call('GET', KEYS[1]) or ARGV[1])
  if free <= 0 then return 0 end
  redis.call('SET', KEYS[1], free - 1)
  return 1)lua";

class RedisSemaphoreCounter final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    while (!co_await redis.call("EVAL", countDown, 1, key, scenario().permits))
      if (!co_await retryPause()) co_return false;
    co_return true;
  }

  // The flaw: nothing says whose a permit is, so only its holder can give it back.
  Task<> release() override { co_await redis.call("INCR", key); }
};

}  // namespace

RecipeInfo redisSemaphoreCounter() {
  using enum Step;
  return {
      .name = "redis-semaphore-counter",
      .title = {QT_TRANSLATE_NOOP("core", "Redis, counter of permits")},
      .summary = {QT_TRANSLATE_NOOP("core",
                                    "Counts the free permits down and up. The server does not know "
                                    "who has them, so a dead holder's permit never comes back.")},
      .lock = {OwnerRule::Counter, Server::Redis},
      .steps = {Acquire, Wait, Read, Write, Release},
      .make = make<RedisSemaphoreCounter>,
      .traits = RecipeInfo::Polls | RecipeInfo::HasPermits};
}

}  // namespace locklab
