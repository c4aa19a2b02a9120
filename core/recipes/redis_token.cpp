#include "core/recipes/recipe_info.h"
#include "core/recipes/redis_scripts.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

// SET NX PX, with a number for the grant. Sent again, it gives the same number and a fresh TTL.
constexpr auto setAndCount = R"lua(--setAndCount
  local lock, fence, id, ttl = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
  local isNew = redis.call('SET', lock, id, 'NX')
  if not isNew and redis.call('GET', lock) ~= id then return 0 end
  if ttl ~= '0' then redis.call('PEXPIRE', lock, ttl) end
  return isNew and redis.call('INCR', fence) or tonumber(redis.call('GET', fence)))lua";

constexpr auto renewIfMine = R"lua(--renewIfMine
  if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
  if ARGV[2] ~= '0' then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
  return 1)lua";

class RedisToken final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    if (scenario().fencing) co_return co_await acquireWithToken();
    for (;;) {
      const Reply set = co_await redis.call("SET", key, id, "NX", px());
      // A SET whose reply was lost may have been applied, and its TTL has been running since.
      if (set || (!set.answered() && co_await isMine())) co_return true;
      if (!co_await retryPause()) co_return false;
    }
  }

  Task<bool> isMine() {
    for (;;) {
      const Reply mine = co_await redis.call("EVAL", renewIfMine, 1, key, id, ttl());
      if (mine.answered()) co_return mine.number() == 1;
    }
  }

  Task<bool> acquireWithToken() {
    for (;;) {
      const Reply set = co_await redis.call("EVAL", setAndCount, 2, key, key + ":fence", id, ttl());
      if (set) co_return granted(set.number());
      if (set.answered() && !co_await retryPause()) co_return false;
    }
  }

  Task<> release() override {
    while (!(co_await redis.call("EVAL", deleteIfMine, 1, key, id)).answered()) continue;
  }
};

}  // namespace

RecipeInfo redisToken() {
  using enum Step;
  return {.name = "redis-token",
          .title = {QT_TRANSLATE_NOOP("core", "Redis, request id")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "Polls SET NX PX with a request id, and a script deletes only its own key. The TTL "
              "frees a dead holder's lock, and a slow holder's too.")},
          .lock = {OwnerRule::OneEntry, Server::Redis},
          .steps = {Acquire, Wait, Read, Write, Release},
          .make = make<RedisToken>,
          .traits = RecipeInfo::Expires | RecipeInfo::Fences | RecipeInfo::Polls};
}

}  // namespace locklab
