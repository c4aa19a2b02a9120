#include "core/recipes/recipe_info.h"
#include "core/recipes/redis_scripts.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

// A place in the queue is "id:ttl". Its head gets the lock, and is told through its own list:
// "token,releaser,head".
constexpr auto takeTurn = R"lua(--takeTurn
  local lock, queue, fence, id, place = KEYS[1], KEYS[2], KEYS[3], ARGV[1], ARGV[2]
  redis.call('DEL', KEYS[5])
  local owner = redis.call('GET', lock)
  if owner ~= id then redis.call('ZADD', queue, 'NX', redis.call('INCR', KEYS[4]), place) end
  if owner and owner ~= id then return -1 - redis.call('PTTL', lock) end
  local head, ttl = string.match(owner and place or redis.call('ZPOPMIN', queue)[1], '(.*):(.*)')
  local token = owner and redis.call('GET', fence) or redis.call('INCR', fence)
  redis.call('SET', lock, head)
  if ARGV[3] ~= '0' then redis.call('PEXPIRE', lock, ttl) end
  if head == id then return tonumber(token) end
  redis.call('RPUSH', lock .. ':turn:' .. string.match(head, '%d+'), token .. ',,' .. head)
  return -1 - redis.call('PTTL', lock))lua";

constexpr auto passOn = R"lua(--passOn
  local lock, queue, fence, id = KEYS[1], KEYS[2], KEYS[3], ARGV[1]
  if redis.call('GET', lock) ~= id then return 0 end
  local place = redis.call('ZPOPMIN', queue)[1]
  if not place then return redis.call('DEL', lock) end
  local head, ttl = string.match(place, '(.*):(.*)')
  redis.call('SET', lock, head)
  if ARGV[2] ~= '0' then redis.call('PEXPIRE', lock, ttl) end
  local grant = redis.call('INCR', fence) .. ',' .. id .. ',' .. head
  return redis.call('RPUSH', lock .. ':turn:' .. string.match(head, '%d+'), grant))lua";

constexpr auto leaveQueue = R"lua(--leaveQueue
  redis.call('DEL', KEYS[2])
  return redis.call('ZREM', KEYS[1], ARGV[1]))lua";

class RedisQueue final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      const Reply lock = co_await redis.call("EVAL", takeTurn, 5, key, queue_, fence_,
                                             key + ":tickets", turn_, id, place_, ttl());
      if (lock) co_return granted(lock.number());
      if (!lock.answered()) continue;
      if (outOfPatience()) co_return co_await giveUp();
      // If the owner dies, its TTL ends this wait, and the script then serves the head.
      const Reply turn = co_await redis.call("BLPOP", turn_, inSeconds(atMost(untilExpiry(lock))));
      // Anything but this request's own grant only wakes the worker to try again.
      if (turn.text().ends_with("," + id)) co_return granted(turn.number());
    }
  }

  Task<> release() override {
    while (!(co_await redis.call("EVAL", passOn, 3, key, queue_, fence_, id, ttl())).answered())
      continue;
  }

  // The lock may have been passed to it just before it left the queue.
  Task<> withdraw() override {
    while (!(co_await redis.call("EVAL", leaveQueue, 2, queue_, turn_, place_)).answered())
      continue;
    co_await release();
  }

  const std::string place_ = id + ":" + std::to_string(toMilliseconds(workload().ttl));
  const std::string queue_ = key + ":queue";
  const std::string fence_ = key + ":fence";
  const std::string turn_ = key + ":turn:" + std::to_string(number(worker()));
};

}  // namespace

RecipeInfo redisQueue() {
  using enum Step;
  return {.name = "redis-queue",
          .title = {QT_TRANSLATE_NOOP("core", "Redis, queue")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "First come, first served: the release script hands the lock to the next waiter, "
              "which sleeps in BLPOP. A dead holder or waiter costs one TTL.")},
          .lock = {OwnerRule::OneEntry, Server::Redis},
          .steps = {Acquire, Wait, Read, Write, Release},
          .make = make<RedisQueue>,
          .traits = RecipeInfo::Expires | RecipeInfo::Fences | RecipeInfo::WaitsInACall,
          .wakeWaiters = R"lua(
              for _, id in ipairs(redis.call('ZRANGE', KEYS[1] .. ':queue', 0, -1)) do
                redis.call('RPUSH', KEYS[1] .. ':turn:' .. string.match(id, '%d+'), '')
              end)lua"};
}

}  // namespace locklab
