#include "core/recipes/recipe_info.h"
#include "core/recipes/redis_leases.h"

namespace locklab {
namespace {

// Only the head of the queue is asked about, so a reader cannot pass a writer.
constexpr auto readersOrOneWriter = R"lua(--readersOrOneWriter
  local function fits(holders, asker)
    local holder = redis.call('ZRANGE', holders, 0, 0)[1]
    return not holder or string.find(holder, 'read') and string.find(asker, 'read')
  end)lua";

class RedisReadWrite final : public RedisLeasesRecipe {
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
    static const std::string whole = scriptWith(readersOrOneWriter);
    return whole;
  }
};

}  // namespace

RecipeInfo redisReadWrite() {
  using enum Step;
  return {.name = "redis-read-write",
          .title = {QT_TRANSLATE_NOOP("core", "Redis, read/write")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "A lease for each reader or for the one writer, in order of arrival. No new reader "
              "passes a waiting writer, and a dead reader costs only its own lease.")},
          .lock = {.rule = OwnerRule::Leases, .server = Server::Redis, .sharesReads = true},
          .steps = {Acquire, Wait, Read, Write, Release},
          .make = make<RedisReadWrite>,
          .traits = RecipeInfo::Expires | RecipeInfo::Fences | RecipeInfo::WaitsInACall,
          .wakeWaiters = RedisLeasesRecipe::wakeWaiters};
}

}  // namespace locklab
