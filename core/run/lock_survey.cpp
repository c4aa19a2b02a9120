#include "core/run/lock_survey.h"

#include <algorithm>
#include <ranges>

#include "core/models/znode_tree.h"
#include "core/runtime/sql.h"

namespace locklab {
namespace {

constexpr std::size_t readsInAHurry = 8;
constexpr std::size_t namesInAQuery = 500;

// PTTL is -1 with no TTL, and 0 in a key's last millisecond.
constexpr auto dumpScript = R"lua(--dump
  local commands = {redis.call('TIME')}
  for _, key in ipairs(KEYS[1] == '' and redis.call('KEYS', '*') or redis.call('SMEMBERS', KEYS[1])) do
    local kind, command = redis.call('TYPE', key).ok
    if kind == 'string' then command = {redis.call('GET', key)}
    elseif kind == 'hash' then command = redis.call('HGETALL', key)
    elseif kind == 'list' then command = redis.call('LRANGE', key, 0, -1)
    elseif kind == 'set' then command = redis.call('SMEMBERS', key)
    elseif kind == 'zset' then
      command = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
      for i = 1, #command, 2 do command[i], command[i + 1] = command[i + 1], command[i] end
    end
    if command then
      table.insert(command, 1, key)
      table.insert(command, 1, ({string = 'SET', hash = 'HSET', list = 'RPUSH', set = 'SADD', zset = 'ZADD'})[kind])
      commands[#commands + 1] = command
      local ttl = redis.call('PTTL', key)
      if ttl >= 0 then commands[#commands + 1] = {'PEXPIRE', key, string.format('%d', math.max(ttl, 1))} end
    end
  end
  if ARGV[1] ~= '' then redis.call('PUBLISH', ARGV[1], '') end
  return commands)lua";

Time timeIn(const RedisAnswer& dump) {
  const std::vector<RedisAnswer>& time = dump.items.at(0).items;
  return 1s * parseInteger(time.at(0).text).value_or(0) +
         1us * parseInteger(time.at(1).text).value_or(0);
}

/// What sequential znodes are ordered by.
std::string_view sequenceIn(std::string_view name) {
  return name.substr(name.size() - std::min<std::size_t>(name.size(), 10));
}

}  // namespace

RedisCommand dumpingKeys(std::string_view prefix, std::string_view channel) {
  return RedisCommand{"EVAL", dumpScript, 1,
                      prefix.empty() ? "" : std::string{prefix} += keyListName, channel};
}

RedisKeys keysIn(const RedisAnswer& dump, Time now) {
  RedisKeys keys;
  std::vector<std::string_view> words;
  for (const RedisAnswer& command : dump.items | std::views::drop(1)) {
    words.clear();
    for (const RedisAnswer& word : command.items) words.push_back(word.text);
    keys.run(redisVerbNamed(words.front()), words, now);
  }
  return keys;
}

Task<> LockSurvey::read(Connection& server, bool isInAHurry, Survey& survey) {
  std::size_t reads = isInAHurry ? readsInAHurry : SIZE_MAX;
  const std::string_view prefix = names_.prefixOn(Server::ZooKeeper);
  if (run_.lock.server == Server::ZooKeeper) {
    co_await readChildren(server, std::string{prefix.substr(0, prefix.size() - 1)}, reads, survey);
  } else {
    co_await (run_.lock.isDatabaseLock()          ? readDatabaseLocks(server, survey)
              : run_.lock.server == Server::MySql ? readRows(server, survey)
                                                  : readKeys(server, survey));
  }
}

void LockSurvey::add(const Change& change, Survey& survey) {
  const WorkerId worker = change.session != 0 ? workerOf_(change.session) : WorkerId::None;
  if (const auto event = writer_.eventOf(change, *run_.lock.server, worker))
    survey.items.push_back(*event);
}

Task<> LockSurvey::readKeys(Connection& server, Survey& survey) {
  const Reply reply =
      co_await server.retryUntilAnswered(dumpingKeys(names_.prefixOn(Server::Redis)));
  const Time now = timeIn(reply.as<RedisAnswer>());
  keysIn(reply.as<RedisAnswer>(), now).report(now, {}, [&](const Change& change) {
    add(change, survey);
  });
}

Task<> LockSurvey::readChildren(Connection& server, std::string path, std::size_t& reads,
                                Survey& survey) {
  const Reply listed =
      co_await server.retryUntilAnswered(ZkRequest{ZkVerb::Children, pool::String{path}});
  std::vector<std::string_view> children;
  listed.as<ZkAnswer>().forEachChild([&](std::string_view child) { children.push_back(child); });
  std::ranges::sort(children, {}, sequenceIn);
  for (const std::string_view child : children) {
    const std::string childsPath = path + "/" += child;
    const std::string name = childsPath.substr(names_.prefixOn(Server::ZooKeeper).size());
    if (isKeptByLab(name)) continue;
    // A place in a queue stays as it was made.
    const bool isAPlace = run_.lock.rule == OwnerRule::LowestSequence && name.contains('/');
    if (isAPlace && (reads == 0 || account_.find(Server::ZooKeeper, name) != nullptr)) {
      survey.unread.push_back(name);
      continue;
    }
    reads -= isAPlace ? 1 : 0;
    const Reply node =
        co_await server.retryUntilAnswered(ZkRequest{ZkVerb::Get, pool::String{childsPath}});
    if (!node) continue;
    add(changeOf(childsPath, node.text(), node.as<ZkAnswer>().stat), survey);
    if (node.as<ZkAnswer>().stat.children > 0)
      co_await readChildren(server, childsPath, reads, survey);
  }
}

Task<> LockSurvey::readDatabaseLocks(Connection& server, Survey& survey) {
  Change lock{.key = names_.locks.front(), .form = Form::DatabaseLock, .lease = Lease::Connection};
  if (run_.lock.rule == OwnerRule::RowLock) {
    if (!co_await server.retryUntilAnswered(
            statement("SELECT 1 FROM {} WHERE id = 1 FOR UPDATE SKIP LOCKED", names_.stock)))
      add(lock, survey);
    co_return;
  }
  for (std::size_t first = 0; first < names_.locks.size(); first += namesInAQuery) {
    const auto keys = std::span{names_.locks}.subspan(
        first, std::min(namesInAQuery, names_.locks.size() - first));
    const Reply users = co_await server.retryUntilAnswered(
        statement("SELECT IS_USED_LOCK('{}')", fmt::join(keys, "'), IS_USED_LOCK('")));
    for (const auto& [key, user] : std::views::zip(keys, users.as<SqlAnswer>().cells)) {
      lock.key = key;
      lock.session = parseInteger(user).value_or(0);
      if (lock.session != 0) add(lock, survey);
    }
  }
}

Task<> LockSurvey::readRows(Connection& server, Survey& survey) {
  const Reply rows = co_await server.retryUntilAnswered(
      statement("SELECT id, owner, TIMESTAMPDIFF(MICROSECOND, UTC_TIMESTAMP(6), expires) FROM {} "
                "WHERE id BETWEEN 1 AND {} AND {}",
                names_.lockTable, names_.locks.size(), unexpired));
  for (const auto row : rows.as<SqlAnswer>().cells | std::views::chunk(3)) {
    const std::optional<std::int64_t> left = parseInteger(row[2]);
    add({.key = names_.locks.at(parseInteger(row[0]).value_or(1) - 1),
         .form = Form::Row,
         .content = row[1],
         .lease = left ? Lease::Ttl : Lease::None,
         .ttl = 1us * std::min<std::int64_t>(left.value_or(0), longestDuration / 1us)},
        survey);
  }
}

}  // namespace locklab
