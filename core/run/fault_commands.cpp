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

std::string waking(std::string_view script, std::string_view wakeWaiters) {
  return fmt::format("{}{} end", script, wakeWaiters);
}

}  // namespace

Command removalOf(const Item& entry, FaultKind fault, const RunHeader& run) {
  const std::string name = prefixOn(entry.server, run.runId) += keyIn((*run.texts)[entry.name]);
  const std::string owner = toText(entry.id.request);
  if (entry.server == Server::ZooKeeper) return ZkRequest{ZkVerb::Delete, pool::String{name}};
  if (entry.server == Server::MySql)
    return statement("DELETE FROM {} WHERE id = 1 AND owner = '{}'", name, owner);
  // Someone who deletes a key by hand tells nobody.
  return RedisCommand{
      "EVAL",
      waking(removeIfIts, fault == FaultKind::Expire ? recipeOf(run.scenario).wakeWaiters : ""), 1,
      name, owner};
}

std::optional<Command> expiryChangeOn(Server server, bool expiry, const RunHeader& run) {
  const FullNames names{run};
  const Duration ttl = expiry ? run.scenario.ttl : 0s;
  if (server == Server::ZooKeeper) return {};
  if (server == Server::MySql)
    return statement("UPDATE {} SET expires = {} WHERE {}", names.lock, expiryIn(ttl), unexpired);
  return RedisCommand{"EVAL", waking(setTtl, recipeOf(run.scenario).wakeWaiters), 1, names.lock,
                      ttl};
}

}  // namespace locklab
