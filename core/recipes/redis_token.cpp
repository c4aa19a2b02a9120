#include "core/recipes/redis_scripts.h"

namespace locklab {
namespace {

// SET NX PX, with a number for the grant. Sent again, it gives the same number and a fresh TTL.
constexpr Script setAndCount{R"lua(
  local lock, id, ttl = KEYS[1], ARGV[1], tonumber(ARGV[2])
  if redis.call('SET', lock, id, 'NX') then
    if ttl > 0 then redis.call('PEXPIRE', lock, ttl) end
    return {'created', id, ttl, redis.call('INCR', lock .. ':fence')}
  elseif redis.call('GET', lock) == id then
    if ttl > 0 then redis.call('PEXPIRE', lock, ttl) end
    return {'renewed', id, ttl, tonumber(redis.call('GET', lock .. ':fence'))}
  end)lua"};

constexpr Script renewIfMine{R"lua(
  if redis.call('GET', KEYS[1]) == ARGV[1] then
    if ARGV[2] ~= '0' then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
    return {'renewed', ARGV[1], tonumber(ARGV[2]), 0}
  end)lua"};

class RedisToken final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      const Reply set = scenario().fencing
                            ? co_await redis.eval(Step::Acquire, setAndCount, id, ttl())
                            : co_await redis.setIfAbsent(id, ttl());
      if (set.ok()) co_return granted(set.token);
      // A SET whose reply was lost may have been applied, and its TTL has been running since.
      if (!set.answered() && !scenario().fencing && co_await isMine()) co_return true;
      co_await retryPause();
    }
  }

  Task<bool> isMine() {
    for (;;) {
      const Reply key = co_await redis.eval(Step::Acquire, renewIfMine, id, ttl());
      if (key.answered()) co_return key.ok();
    }
  }

  Task<> release() override {
    while (!(co_await redis.eval(Step::Release, deleteIfMine, id)).answered()) continue;
  }
};

}  // namespace

const RecipeFactory recipes::redisToken = make<RedisToken>;

}  // namespace locklab
