#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

class RedisSpin final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    while (!co_await redis.call("SETNX", key, id))
      if (!co_await retryPause()) co_return false;
    // The first flaw: a crash before this call leaves a key that never expires.
    if (expiry()) co_await redis.at(Step::SetTtl).call("PEXPIRE", key, workload().ttl);
    co_return true;
  }

  // The second: after the TTL, the key is someone else's.
  Task<> release() override { co_await redis.call("DEL", key); }
};

}  // namespace

RecipeInfo redisSpin() {
  using enum Step;
  return {.name = "redis-spin",
          .title = {QT_TRANSLATE_NOOP("core", "Redis, spin and EXPIRE")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "Loops on SETNX, then sets the TTL in a second call. A crash between the two blocks "
              "everyone, and a slow holder's DEL removes its successor's lock.")},
          .lock = {OwnerRule::OneEntry, Server::Redis},
          .steps = {Acquire, Wait, SetTtl, Read, Write, Release},
          .make = make<RedisSpin>,
          .traits = RecipeInfo::Expires | RecipeInfo::Polls};
}

}  // namespace locklab
