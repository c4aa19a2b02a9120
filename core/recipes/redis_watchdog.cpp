#include "core/recipes/redis_scripts.h"

namespace locklab {
namespace {

// The count is set rather than raised, so a call that is sent again only starts the TTL afresh.
constexpr Script tryLock{R"lua(
  local lock, id, ttl = KEYS[1], ARGV[1], tonumber(ARGV[2])
  local owner = redis.call('HKEYS', lock)[1]
  if owner and owner ~= id then
    local left = redis.call('PTTL', lock)
    return {'held', owner, left < 0 and 0 or left + 1, 0}
  end
  redis.call('HSET', lock, id, 1)
  if ttl > 0 then redis.call('PEXPIRE', lock, ttl) end
  if owner then return {'renewed', id, ttl, tonumber(redis.call('GET', lock .. ':fence'))} end
  return {'created', id, ttl, redis.call('INCR', lock .. ':fence')})lua"};

constexpr Script renew{R"lua(
  if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then
    redis.call('PEXPIRE', KEYS[1], ARGV[2])
    return {'renewed', ARGV[1], tonumber(ARGV[2]), 0}
  end)lua"};

constexpr Script unlock{R"lua(
  if redis.call('HDEL', KEYS[1], ARGV[1]) == 1 then
    redis.call('PUBLISH', KEYS[1], ARGV[1])
    return {'removed', ARGV[1], 0, 0}
  end)lua"};

// It may outlast the request by a call, so it takes copies of what it needs.
Task<> watchdog(CallLayer& calls, RequestId id, Duration ttl, Time setAt,
                std::shared_ptr<Latch> released) {
  while (!co_await released->wait(setAt + ttl / 3)) {
    const Time lastSetAt = std::exchange(setAt, calls.scheduler().now());
    if (!calls.host().expiry()) continue;
    const Reply reply =
        co_await calls.callAside(Step::Renew, Redis::running(renew, id, ttl), Where::current());
    if (reply.status == Status::Refused) co_return;
    // A renewal that was lost is still due.
    if (!reply.answered()) setAt = lastSetAt;
  }
}

class RedisWatchdog final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      const Time askedAt = calls.scheduler().now();
      const Reply lock = co_await redis.eval(Step::Acquire, tryLock, id, ttl());
      if (lock.ok()) {
        calls.scheduler().spawn(watchdog(calls, id, scenario().ttl, askedAt, released_));
        co_return granted(lock.token);
      }
      if (!lock.answered()) continue;
      // It tries again after subscribing, so that no release can slip in between.
      if (subscribed_) {
        subscribed_ = co_await redis.message(untilExpiry(lock));
        redis.forgetMessages();
      } else {
        redis.forgetMessages();
        subscribed_ = (co_await redis.subscribe()).ok();
      }
    }
  }

  Task<> release() override {
    released_->open();
    while (!(co_await redis.eval(Step::Release, unlock, id)).answered()) continue;
    if (subscribed_) co_await redis.unsubscribe();
  }

  bool subscribed_ = false;
  std::shared_ptr<Latch> released_ = std::make_shared<Latch>(calls.scheduler());
};

}  // namespace

const RecipeFactory recipes::redisWatchdog = make<RedisWatchdog>;

}  // namespace locklab
