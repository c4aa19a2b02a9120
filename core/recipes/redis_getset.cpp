#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

class RedisGetset final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      if (co_await redis.call("SETNX", key, deadlineAndId())) co_return true;
      // The flaw: the deadline was set by another worker's clock.
      const Reply seen = co_await redis.call("GET", key);
      if (seen.number() > 0 && seen.number() < clock()) {
        const Reply old = co_await redis.call("GETSET", key, deadlineAndId());
        // Of all who take it over, only the first gets back the value that it saw.
        if (old.status == Status::Missing || old.text() == seen.text()) co_return true;
      }
      if (!co_await retryPause()) co_return false;
    }
  }

  Task<> release() override { co_await redis.call("DEL", key); }

  std::string deadlineAndId() const {
    return std::to_string(expiry() ? clock() + toMilliseconds(ttl()) : 0) + ":" + id;
  }
};

}  // namespace

RecipeInfo redisGetset() {
  using enum Step;
  return {
      .name = "redis-getset",
      .title = {QT_TRANSLATE_NOOP("core", "Redis, GETSET")},
      .summary = {QT_TRANSLATE_NOOP(
          "core",
          "The value is a deadline on the worker's own clock, and a late lock is taken over with "
          "GETSET. A fast clock steals a fresh lock.")},
      .lock = {.rule = OwnerRule::OneEntry, .server = Server::Redis, .hasDeadlineInValue = true},
      .steps = {Acquire, Wait, Read, Write, Release},
      .make = make<RedisGetset>,
      .traits = RecipeInfo::Expires | RecipeInfo::Polls};
}

}  // namespace locklab
