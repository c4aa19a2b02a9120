#include <algorithm>

#include "core/recipes/recipe_info.h"
#include "core/recipes/redis_scripts.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

constexpr Duration nodeTimeout = 50ms;

class Redlock final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      const TimeOption lease = px();
      const Time began = now();
      const auto replies = co_await redis.callAll(nodeTimeout, "SET", key, id, "NX", lease);
      const Duration drift = lease.time / 100 + 2ms;
      const bool stillValid = lease.time == 0s || now() - began < lease.time - drift;
      if (std::ranges::count(replies, Status::Ok, &Reply::status) >= redlockMajority && stillValid)
        co_return true;
      co_await releaseAnyway();
      // Without the random part, rivals would split the nodes again and again.
      if (!co_await retryPause(randomUpTo(50ms))) co_return false;
    }
  }

  // On every node, since one that did not answer may have set the key all the same.
  Task<> release() override {
    for (int tries = 0; tries < 2; ++tries) {
      const auto replies = co_await redis.callAll(nodeTimeout, "EVAL", deleteIfMine, 1, key, id);
      if (std::ranges::count(replies, Status::ConnectionLost, &Reply::status) == 0) co_return;
    }
  }
};

}  // namespace

RecipeInfo redlock() {
  using enum Step;
  return {.name = "redlock",
          .title = {QT_TRANSLATE_NOOP("core", "Redlock")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "Asks five nodes at once, and holds the lock with three. It survives two lost nodes, "
              "but not one that restarts and forgets.")},
          .lock = {OwnerRule::Majority, Server::Redis},
          .steps = {Acquire, Wait, Read, Write, Release},
          .make = make<Redlock>,
          .traits = RecipeInfo::Expires | RecipeInfo::Polls};
}

}  // namespace locklab
