#include "core/recipes/recipe_info.h"
#include "core/recipes/redis_leases.h"

namespace locklab {
namespace {

// The flaw: it looks at who holds the lock, and not at who waits for it.
constexpr auto joinReaders = R"lua(--joinReaders
  local holders, me, ttl, time = KEYS[1], ARGV[1], ARGV[2], redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  redis.call('ZREMRANGEBYSCORE', holders, '-inf', now - 1)
  local holder = redis.call('ZRANGE', holders, 0, 0)[1] or me
  local bothRead = string.find(holder, 'read') and string.find(me, 'read')
  if holder ~= me and not bothRead then return 0 end
  redis.call('ZADD', holders, ttl == '0' and 'inf' or now + ttl, me)
  return 1)lua";

class RedisReadWriteNaive final : public RedisLeasesRecipe {
 public:
  using RedisLeasesRecipe::RedisLeasesRecipe;

 private:
  Task<bool> acquire() override {
    while (!co_await redis.call("EVAL", joinReaders, 1, key, member, ttl()))
      if (!co_await retryPause()) co_return co_await giveUp();
    co_return true;
  }

  Task<> release() override {
    while (!(co_await redis.call("ZREM", key, member)).answered()) continue;
  }
};

}  // namespace

RecipeInfo redisReadWriteNaive() {
  using enum Step;
  return {.name = "redis-read-write-naive",
          .title = {QT_TRANSLATE_NOOP("core", "Redis, readers first")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "A reader joins other readers whoever is waiting, and all poll. Readers that overlap "
              "keep a writer out for as long as they come.")},
          .lock = {.rule = OwnerRule::Leases, .server = Server::Redis, .sharesReads = true},
          .steps = {Acquire, Wait, Read, Write, Release},
          .make = make<RedisReadWriteNaive>,
          .traits = RecipeInfo::Expires | RecipeInfo::Polls};
}

}  // namespace locklab
