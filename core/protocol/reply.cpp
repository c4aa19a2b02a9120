#include "core/protocol/reply.h"

#include <algorithm>
#include <charconv>

#include "core/scenario/errors.h"

namespace locklab {

std::string_view Reply::text() const {
  if (const auto* redis = std::get_if<RedisAnswer>(answer.get()))
    return redis->items.empty() ? redis->text : redis->items.back().text;
  if (const auto* zk = std::get_if<ZkAnswer>(answer.get()); zk != nullptr && status == Status::Ok)
    return zk->text;
  const std::vector<std::string>& cells = as<SqlAnswer>().cells;
  return cells.empty() ? std::string_view{} : cells.front();
}

std::int64_t Reply::number() const {
  std::int64_t number = as<RedisAnswer>().integer;
  std::from_chars(text().begin(), text().end(), number);
  return number;
}

Reply replyToRedisError(std::string error) {
  const auto isOneOf = [&](std::initializer_list<std::string_view> kinds) {
    return std::ranges::any_of(kinds,
                               [&](std::string_view kind) { return error.starts_with(kind); });
  };
  if (isOneOf({"LOADING ", "BUSY "})) return failure(Status::Busy, std::move(error));
  if (isOneOf({"CROSSSLOT ", "MOVED ", "ASK ", "CLUSTERDOWN ",
               "ERR SELECT is not allowed in cluster"})) {
    return {
        Status::Failed,
        Failure{
            Error::tr("This Redis is part of a Redis Cluster, which spreads a lock's keys over its "
                      "nodes. LockLab needs a single Redis: name one with cluster-enabled no, or "
                      "leave the address out to use a private server."),
            Failure::Type::Advice}};
  }
  const bool isDenial = isOneOf({"NOAUTH", "NOPERM"});
  return failure(Status::Failed, std::move(error), isDenial);
}

Reply replyTo(const RedisVerbInfo& verb, RedisAnswer&& answer) {
  using Effect = RedisVerbInfo::Effect;
  if (answer.type == RedisAnswer::Type::Error) return replyToRedisError(std::move(answer.text));
  const bool isNil = answer.type == RedisAnswer::Type::Nil;
  const bool isNo = isNil || (answer.type == RedisAnswer::Type::Integer && answer.integer <= 0);
  Status status = Status::Ok;
  if (verb.effect == Effect::Tries && isNo) {
    status = Status::Refused;
  } else if (isNil || (verb.effect == Effect::Alters && isNo)) {
    status = Status::Missing;
  }
  return {status, std::move(answer)};
}

Reply replyTo(std::string_view statement, SqlAnswer&& answer) {
  Status status = Status::Ok;
  if (!answer.hasColumns) {
    const bool needsARow = statement.starts_with("UPDATE") || statement.starts_with("DELETE");
    if (needsARow && answer.rowsMatched == 0) status = Status::Refused;
  } else if (answer.cells.empty()) {
    status = Status::Missing;
  } else if (statement.starts_with("SELECT GET_LOCK") ||
             statement.starts_with("SELECT RELEASE_LOCK")) {
    if (answer.cells.front() != "1") status = Status::Refused;
  }
  return {status, std::move(answer)};
}

}  // namespace locklab
