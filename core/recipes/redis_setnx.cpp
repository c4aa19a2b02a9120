#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

class RedisSetnx final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  // One try, and no TTL.
  Task<bool> acquire() override {
    if (co_await redis.call("SETNX", key, id)) co_return true;
    co_return false;
  }

  Task<> release() override { co_await redis.call("DEL", key); }
};

}  // namespace

RecipeInfo redisSetnx() {
  using enum Step;
  return {
      .name = "redis-setnx",
      .title = {QT_TRANSLATE_NOOP("core", "Redis, SETNX once")},
      .summary = {QT_TRANSLATE_NOOP("core",
                                    "Tries SETNX once, and only the holder deletes. Safe, but it "
                                    "turns most buyers away, and after a crash all of them.")},
      .lock = {OwnerRule::OneEntry, Server::Redis},
      .steps = {Acquire, Read, Write, Release},
      .make = make<RedisSetnx>};
}

}  // namespace locklab
