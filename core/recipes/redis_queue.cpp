#include "core/recipes/redis_scripts.h"

namespace locklab {
namespace {

// Gives the lock to the head of the queue, and tells that worker through its own list.
#define HAND_OVER \
  R"lua(
  local lock, id, ttl = KEYS[1], ARGV[1], tonumber(ARGV[2])
  local function turnOf(request) return lock .. ':turn:' .. string.match(request, '%d+') end
  local function handOver(from)
    local head = redis.call('ZPOPMIN', lock .. ':queue')[1]
    if not head then return end
    redis.call('SET', lock, head)
    if ttl > 0 then redis.call('PEXPIRE', lock, ttl) end
    local token = redis.call('INCR', lock .. ':fence')
    if head ~= id then redis.call('RPUSH', turnOf(head), table.concat({head, token, from, ttl}, ',')) end
    return 'created', head, ttl, token
  end)lua"

constexpr Script joinQueue{HAND_OVER R"lua(
  redis.call('DEL', turnOf(id))
  local owner = redis.call('GET', lock)
  if owner == id then
    if ttl > 0 then redis.call('PEXPIRE', lock, ttl) end
    return {'renewed', id, ttl, tonumber(redis.call('GET', lock .. ':fence'))}
  end
  redis.call('ZADD', lock .. ':queue', 'NX', redis.call('INCR', lock .. ':tickets'), id)
  if not owner then return {'queued', id, 0, 0, handOver('?')} end
  local left = redis.call('PTTL', lock)
  return {'queued', id, 0, 0, 'held', owner, left < 0 and 0 or left + 1, 0})lua"};

constexpr Script passOn{HAND_OVER R"lua(
  if redis.call('GET', lock) == id then
    redis.call('DEL', lock)
    return {'removed', id, 0, 0, handOver(id)}
  end)lua"};

class RedisQueue final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      const Reply lock = co_await redis.eval(Step::Acquire, joinQueue, id, ttl());
      if (lock.ok()) co_return granted(lock.token);
      if (!lock.answered()) continue;
      // If the owner dies, its TTL ends this wait, and the script then serves the head.
      const Reply turn = co_await redis.awaitTurn(id, untilExpiry(lock));
      if (turn.ok()) co_return granted(turn.token);
    }
  }

  Task<> release() override {
    while (!(co_await redis.eval(Step::Release, passOn, id, ttl())).answered()) continue;
  }
};

}  // namespace

const RecipeFactory recipes::redisQueue = make<RedisQueue>;

}  // namespace locklab
