#include "core/run/fault_commands.h"

#include "core/history/names.h"
#include "core/recipes/catalogue.h"
#include "core/runtime/sql.h"

namespace locklab {
namespace {

// Each of these is followed by the recipe's way to wake its waiters, and "end".
constexpr std::string_view removeIfIts = R"lua(--removeIfIts
  local lock = KEYS[1]
  local endless, kind = redis.call('PTTL', lock) == -1, redis.call('TYPE', lock).ok
  if kind == 'hash' then
    if redis.call('HEXISTS', lock, ARGV[1]) == 0 then return end
  elseif kind ~= 'string' or string.match(redis.call('GET', lock), '[^:]*$') ~= ARGV[1] then
    return
  end
  redis.call('DEL', lock)
  if endless then )lua";

constexpr std::string_view setTtl = R"lua(--setTtl
  local lock = KEYS[1]
  local endless = redis.call('PTTL', lock) == -1
  if ARGV[1] ~= '0' then
    redis.call('PEXPIRE', lock, ARGV[1])
  elseif redis.call('TYPE', lock).ok == 'string' then
    redis.call('SET', lock, (string.gsub(redis.call('GET', lock), '^%d+:', '0:')))
  else
    redis.call('PERSIST', lock)
  end
  if endless and ARGV[1] ~= '0' then )lua";

// These two are for holders in a sorted set, whose members end in their TTL.
constexpr std::string_view removeLease = R"lua(--removeLease
  if redis.call('ZREM', KEYS[1], ARGV[1]) == 1 then )lua";

constexpr std::string_view setLeases = R"lua(--setLeases
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  for _, holder in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], now, 'inf')) do
    redis.call('ZADD', KEYS[1], ARGV[1] == '0' and 'inf' or now + string.match(holder, '%d+$'), holder)
  end
  if ARGV[1] ~= '0' then )lua";

std::string waking(std::string_view script, std::string_view wakeWaiters) {
  return fmt::format("{}{} end", script, wakeWaiters);
}

}  // namespace

Command removalOf(const Item& entry, FaultKind fault, const RunHeader& run) {
  const std::string name = lockPrefixOf(run) += keyIn((*run.texts)[entry.name]);
  const std::string owner = toText(entry.id.request);
  if (entry.server == Server::ZooKeeper) return ZkRequest{ZkVerb::Delete, pool::String{name}};
  if (entry.server == Server::MySql)
    return statement("DELETE FROM {}{} WHERE id = {} AND owner = '{}'",
                     prefixOn(entry.server, run.runId), lockTableName, rowOf(entry.lock), owner);
  return removalFromRedis(name, entry.form, memberIn((*run.texts)[entry.name]), entry.id.request,
                          fault, run);
}

Command removalFromRedis(const std::string& key, Form form, std::string_view member,
                         RequestId owner, FaultKind fault, const RunHeader& run) {
  if (run.lock.isForeign()) {
    // The members of a library's sorted set have a lease each.
    const bool isLeasedAlone = run.lock.isDriven() && form == Form::SortedSetMember;
    if ((fault == FaultKind::Expire && !isLeasedAlone) || form == Form::String)
      return RedisCommand{"DEL", key};
    return RedisCommand{form == Form::HashField   ? "HDEL"
                        : form == Form::SetMember ? "SREM"
                                                  : "ZREM",
                        key, member};
  }
  // Someone who deletes a key by hand tells nobody.
  const std::string_view wake =
      fault == FaultKind::Expire ? recipeOf(run.scenario).wakeWaiters : "";
  if (run.lock.rule != OwnerRule::Leases)
    return RedisCommand{"EVAL", waking(removeIfIts, wake), 1, key, toText(owner)};
  return RedisCommand{"EVAL", waking(removeLease, wake), 1, key, member};
}

std::optional<Command> expiryChangeOn(Server server, LockId lock, Duration ttl,
                                      const RunHeader& run) {
  if (server == Server::ZooKeeper) return {};
  const std::string prefix = prefixOn(server, run.runId);
  if (server == Server::MySql)
    return statement("UPDATE {}{} SET expires = {} WHERE id = {} AND {}", prefix, lockTableName,
                     expiryIn(ttl), rowOf(lock), unexpired);
  if (run.lock.isForeign())
    return ttl > 0s ? RedisCommand{"PEXPIRE", prefix + lockKeyOf(run, lock), ttl}
                    : RedisCommand{"PERSIST", prefix + lockKeyOf(run, lock)};
  return RedisCommand{"EVAL",
                      waking(run.lock.rule == OwnerRule::Leases ? setLeases : setTtl,
                             recipeOf(run.scenario).wakeWaiters),
                      1, prefix + lockKeyOf(run, lock), ttl};
}

}  // namespace locklab
