#include "backends/resp/resp.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/scenario/errors.h"

namespace locklab {
namespace {

using Type = RedisAnswer::Type;

// The registry is a hash of the runs' ids and their numbers of workers.
constexpr std::string_view registry = "locklab:runs";
constexpr std::string_view keepAlive = R"lua(
  redis.call('SET', KEYS[1], '', 'PX', ARGV[1])
  redis.call('HSET', KEYS[2], string.match(KEYS[1], ':(%w+):'), ARGV[2])
  return 1)lua";

void readChanges(const Call& call, const RedisAnswer& answer, Reply& reply) {
  reply.status = Status::Refused;
  if (answer.type != Type::Array) return;
  std::vector<Change> changes;
  for (std::span items{answer.items}; items.size() >= 4; items = items.subspan(4)) {
    const Change& change = changes.emplace_back(
        Change{static_cast<Change::Type>(std::ranges::find(Change::names, items[0].text) -
                                         Change::names.begin()),
               parseRequestId(items[1].text),
               static_cast<std::int32_t>(std::min<std::int64_t>(items[2].integer, INT32_MAX - 1)),
               items[3].integer});
    if (change.type == Change::Type::Queued) continue;
    reply.value = change.ttl;
    if (change.id != call.name.id) continue;
    reply.status = Status::Ok;
    reply.token = change.token;
  }
  reply.enclose({.changes = std::move(changes)});
}

// Anything but this request's own grant only wakes the worker to try again.
void readTurn(const Call& call, const RedisAnswer& answer, Reply& reply) {
  const std::vector<std::string> parts = splitAtCommas(answer.items[1].text);
  if (parts.size() != 4 || parseRequestId(parts[0]) != call.name.id) {
    reply.status = Status::Refused;
    return;
  }
  reply.token = parseInteger(parts[1]).value_or(0);
  reply.from = parseRequestId(parts[2]);
  reply.value = static_cast<std::int32_t>(parseInteger(parts[3]).value_or(0));
}

}  // namespace

Speller::Speller(std::string_view runId)
    : lock_(fmt::format("locklab:{}:lock", runId)),
      stock_(fmt::format("locklab:{}:stock", runId)),
      alive_(fmt::format("locklab:{}:alive", runId)) {}

void Speller::spell(const Call& call, const std::function<void(Words)>& use) const {
  const auto command = [&](const auto&... words) { use(std::array{std::string_view{words}...}); };
  const std::string& key = call.name.object == Object::Stock ? stock_ : lock_;
  const std::string content = contentOf(call);
  const fmt::format_int digits{call.value};
  const std::string_view ttl{digits.data(), digits.size()};
  if (call.script != nullptr) {
    return command("EVAL", call.script->lua, "1", key, toText(call.name.id), ttl,
                   std::to_string(call.token));
  }
  switch (call.op) {
    case Op::RedisExpire: return command("PEXPIRE", key, ttl);
    case Op::RedisGetSet: return command("GETSET", key, content);
    case Op::RedisSubscribe: return command("SUBSCRIBE", key);
    case Op::RedisUnsubscribe: return command("UNSUBSCRIBE", key);
    case Op::RedisBlockingPop:
      return command("BLPOP", key + ":turn:" + std::to_string(number(call.name.id.worker)),
                     digits.str() + "e-3");
    case Op::RedisSetIfAbsent:
      if (call.value > 0 && !call.deadline) return command("SET", key, content, "NX", "PX", ttl);
      return command("SET", key, content, "NX");
    case Op::RedisGet: return command("GET", key);
    case Op::RedisSet: return command("SET", key, content);
    case Op::RedisDelete: return command("DEL", key);
    case Op::KeepRunAlive:
      return command("EVAL", keepAlive, "2", alive_, registry,
                     std::to_string(toMilliseconds(heartbeatGrace)), ttl);
    case Op::IsRunAlive: return command("EXISTS", alive_);
    case Op::ListRuns: return command("HKEYS", registry);
    default: return command("PING");
  }
}

Reply interpretError(const std::string& error) {
  const auto isOneOf = [&](std::initializer_list<std::string_view> kinds) {
    return std::ranges::any_of(kinds,
                               [&](std::string_view kind) { return error.starts_with(kind); });
  };
  if (isOneOf({"LOADING ", "BUSY "})) return failure(Status::Busy, error);
  if (!isOneOf(
          {"CROSSSLOT ", "MOVED ", "ASK ", "CLUSTERDOWN ", "ERR SELECT is not allowed in cluster"}))
    return failure(Status::Failed, error, isOneOf({"NOAUTH", "NOPERM"}));

  Reply reply{Status::Failed};
  reply.enclose({.advice = Error::tr(
                     "This Redis is part of a Redis Cluster, which spreads a lock's keys over its "
                     "nodes. LockLab needs a single Redis: name one with cluster-enabled no, or "
                     "leave the address out to use a private server.")});
  return reply;
}

Reply interpret(const Call& call, const RedisAnswer& answer) {
  Reply reply{.name = call.name};
  const bool reads = call.op == Op::RedisGet || call.op == Op::RedisGetSet;
  if (answer.type == Type::Error) {
    reply = interpretError(answer.text);
  } else if (call.op == Op::ListRuns) {
    std::vector<std::string> runs;
    runs.reserve(answer.items.size());
    for (const RedisAnswer& item : answer.items) runs.push_back(item.text);
    reply.enclose({.runs = std::move(runs)});
  } else if (call.op == Op::RedisScript) {
    readChanges(call, answer, reply);
  } else if (answer.type == Type::Nil) {
    reply.status = reads || call.op == Op::RedisSet ? Status::Missing : Status::Refused;
  } else if (call.op == Op::RedisBlockingPop) {
    readTurn(call, answer, reply);
  } else if (call.script != nullptr && answer.type == Type::Array) {
    reply.status = Status::Fenced;
  } else if (reads || call.op == Op::RedisDecrement) {
    readContent(reply, answer.text);
  } else if (answer.type == Type::Integer && answer.integer == 0) {
    reply.status = Status::Missing;
  }
  return reply;
}

Event noticeOfMessage(std::string_view message) {
  return Event{.kind = Kind::WatchFired, .op = Op::RedisSubscribe}.about(
      {Object::Lock, parseRequestId(message)});
}

}  // namespace locklab
