#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

class RedisSetnxArticle final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    auto finally = redis.at(Step::Release);
    if (co_await redis.call("SETNX", key, id)) co_return true;
    // The flaw: a finally block runs for a loser too.
    co_await finally.call("DEL", key);
    co_return false;
  }

  Task<> release() override { co_await redis.call("DEL", key); }
};

}  // namespace

RecipeInfo redisSetnxArticle() {
  using enum Step;
  return {.name = "redis-setnx-article",
          .title = {QT_TRANSLATE_NOOP("core", "Redis, SETNX tutorial")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "Tries SETNX once, with no TTL, and turns losers away. DEL runs in finally, for "
              "losers too, so a loser deletes the holder's lock.")},
          .lock = {OwnerRule::OneEntry, Server::Redis},
          .steps = {Acquire, Read, Write, Release},
          .make = make<RedisSetnxArticle>};
}

}  // namespace locklab
