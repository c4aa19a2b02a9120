#include "core/recipes/redis_leases.h"

#include "core/recipes/redis_scripts.h"

namespace locklab {
namespace {

// A waiter is told through its own list: "token,releaser,member". Sent again, a join only starts
// its own lease afresh.
constexpr std::string_view joinOrLeave = R"lua(
  local holders, queue, count, me, joins = KEYS[1], KEYS[2], KEYS[3], ARGV[2], ARGV[1] == 'join'
  local time, permits = redis.call('TIME'), tonumber(ARGV[3])
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  local function admit(asker)
    redis.call('ZADD', holders, ARGV[4] == '0' and 'inf' or now + string.match(asker, '%d+$'), asker)
    return ARGV[5] == '0' and 1 or redis.call('INCR', count)
  end
  if not joins and redis.call('ZREM', holders, me) == 0 then redis.call('ZREM', queue, me) end
  redis.call('ZREMRANGEBYSCORE', holders, '-inf', now - 1)
  redis.call('DEL', KEYS[4])
  local head, own = redis.call('ZRANGE', queue, 0, 0)[1]
  if joins then
    if redis.call('ZSCORE', holders, me) or not head and fits(holders, me, permits) then
      own = admit(me)
    else
      redis.call('ZADD', queue, 'NX', redis.call('INCR', count), me)
    end
  end
  while head and fits(holders, head, permits) do
    redis.call('ZREM', queue, head)
    local token = admit(head)
    if head == me then
      own = token
    else
      local grant = token .. ',' .. (joins and '' or me) .. ',' .. head
      redis.call('RPUSH', holders .. ':turn:' .. string.match(head, '%d+'), grant)
    end
    head = redis.call('ZRANGE', queue, 0, 0)[1]
  end
  if own or not joins then return own or 1 end
  local first = redis.call('ZRANGE', holders, 0, 0, 'WITHSCORES')[2]
  return first == 'inf' and 0 or now - first - 1)lua";

}  // namespace

std::string RedisLeasesRecipe::scriptWith(std::string_view rule) {
  return std::string{rule} += joinOrLeave;
}

Task<Reply> RedisLeasesRecipe::run(const std::string& script, const char* verb, Where where) {
  return redis.call({"EVAL", where}, script, 4, key, key + ":queue", key + ":count", turn_, verb,
                    member, scenario().permits, expiry() ? 1 : 0, scenario().fencing ? 1 : 0);
}

Task<Reply> RedisLeasesRecipe::join(const std::string& script, Where where) {
  for (;;) {
    Reply lease = co_await run(script, "join", where);
    if (lease.answered()) co_return lease;
  }
}

Task<Reply> RedisLeasesRecipe::awaitTurn(const Reply& refusal, Where where) {
  Reply turn =
      co_await redis.call({"BLPOP", where}, turn_, inSeconds(atMost(untilExpiry(refusal))));
  if (!turn.text().ends_with("," + member)) turn.status = Status::Refused;
  co_return turn;
}

Task<> RedisLeasesRecipe::leave(const std::string& script, Where where) {
  while (!(co_await run(script, "leave", where)).answered()) continue;
}

}  // namespace locklab
