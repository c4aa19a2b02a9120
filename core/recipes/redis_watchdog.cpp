#include "core/recipes/recipe_info.h"
#include "core/recipes/redis_scripts.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

// The count of re-entries is set rather than raised, so a call that is sent again only starts the
// TTL afresh.
constexpr auto tryLock = R"lua(--tryLock
  local lock, fence, id, ttl = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
  local owner = redis.call('HKEYS', lock)[1]
  if owner and owner ~= id then return -1 - redis.call('PTTL', lock) end
  redis.call('HSET', lock, id, ARGV[3])
  if ttl ~= '0' then redis.call('PEXPIRE', lock, ttl) end
  return owner and tonumber(redis.call('GET', fence)) or redis.call('INCR', fence))lua";

constexpr auto renew = R"lua(--renew
  if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
  return redis.call('PEXPIRE', KEYS[1], ARGV[2]))lua";

constexpr auto unlock = R"lua(--unlock
  if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
  if ARGV[2] ~= '0' then return 1 + redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) end
  redis.call('HDEL', KEYS[1], ARGV[1])
  redis.call('PUBLISH', KEYS[1], ARGV[1])
  return 1)lua";

// It may outlast the request by a call, so it takes copies of what it needs.
Task<> watchdog(CallLayer& calls, std::string_view key, std::string id, Duration ttl, Time setAt,
                std::shared_ptr<Latch> released) {
  const Redis redis = Redis{calls}.aside().at(Step::Renew);
  while (!co_await released->wait(setAt + ttl / 3)) {
    const Time lastSetAt = std::exchange(setAt, calls.scheduler().now());
    if (!calls.host().expiry()) continue;
    const Reply reply = co_await redis.call("EVAL", renew, 1, key, id, ttl);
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
      const Time askedAt = now();
      const Reply lock =
          co_await redis.call("EVAL", tryLock, 2, key, fence_, owner_, ttl(), depth());
      if (lock) {
        calls.scheduler().spawn(watchdog(calls, key, owner_, workload().ttl, askedAt, released_));
        co_return granted(lock.number());
      }
      if (!lock.answered()) continue;
      if (outOfPatience()) co_return co_await giveUp();
      // It tries again after subscribing, so that no release can slip in between.
      if (subscribed_) {
        subscribed_ = co_await redis.message(atMost(untilExpiry(lock)));
        redis.forgetMessages();
      } else {
        redis.forgetMessages();
        if (co_await redis.call("SUBSCRIBE", key)) subscribed_ = true;
      }
    }
  }

  Task<> release() override {
    released_->open();
    while (!(co_await redis.call("EVAL", unlock, 1, key, owner_, depth() - 1)).answered()) continue;
    if (subscribed_) co_await redis.call("UNSUBSCRIBE", key);
  }

  Task<> withdraw() override {
    if (subscribed_) co_await redis.at(Step::Release).call("UNSUBSCRIBE", key);
  }

  const std::string owner_ = outermostId();
  const std::string fence_ = key + ":fence";
  bool subscribed_ = false;
  std::shared_ptr<Latch> released_ = std::make_shared<Latch>(calls.scheduler());
};

}  // namespace

RecipeInfo redisWatchdog() {
  using enum Step;
  return {.name = "redis-watchdog",
          .title = {QT_TRANSLATE_NOOP("core", "Redis, watchdog")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "As Redisson: a hash renewed every third of its TTL, with waiters asleep on a "
              "channel. It survives long work, but not a pause.")},
          .lock = {.rule = OwnerRule::OneEntry, .server = Server::Redis, .renews = true},
          .steps = {Acquire, Subscribe, Wait, Read, Renew, Write, Release},
          .make = make<RedisWatchdog>,
          .traits = RecipeInfo::Expires | RecipeInfo::Fences,
          .wakeWaiters = "redis.call('PUBLISH', KEYS[1], '')"};
}

}  // namespace locklab
