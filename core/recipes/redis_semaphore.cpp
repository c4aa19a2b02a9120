#include "core/recipes/recipe_info.h"
#include "core/recipes/redis_leases.h"

namespace locklab {
namespace {

// Leases that have ended are removed before this is asked.
constexpr auto upToPermits = R"lua(--upToPermits
  local function fits(holders, asker, permits)
    return redis.call('ZCARD', holders) < permits
  end)lua";

class RedisSemaphore final : public RedisLeasesRecipe {
 public:
  using RedisLeasesRecipe::RedisLeasesRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      const Reply lease = co_await join(script());
      if (lease) co_return granted(lease.number());
      if (outOfPatience()) co_return co_await giveUp();
      const Reply turn = co_await awaitTurn(lease);
      if (turn) co_return granted(turn.number());
    }
  }

  Task<> release() override { co_await leave(script()); }

  static const std::string& script() {
    static const std::string whole = scriptWith(upToPermits);
    return whole;
  }
};

}  // namespace

RecipeInfo redisSemaphore() {
  using enum Step;
  return {.name = "redis-semaphore",
          .title = {QT_TRANSLATE_NOOP("core", "Redis, semaphore")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "A sorted set of holders, each with a lease on the server's clock. A dead holder's "
              "permit comes back when its lease ends.")},
          .lock = {OwnerRule::Leases, Server::Redis},
          .steps = {Acquire, Wait, Read, Write, Release},
          .make = make<RedisSemaphore>,
          .traits = RecipeInfo::Expires | RecipeInfo::Fences | RecipeInfo::WaitsInACall |
                    RecipeInfo::HasPermits,
          .wakeWaiters = RedisLeasesRecipe::wakeWaiters};
}

}  // namespace locklab
