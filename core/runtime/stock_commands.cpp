#include "core/runtime/stock_commands.h"

#include <fmt/format.h>

#include "core/runtime/sql.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

// The key holds "STOCK:TOKEN", so one script serves reads and writes.
constexpr auto fenced = R"lua(--fenced
  local stored = redis.call('GET', KEYS[1])
  if not stored then return nil end
  local stock, fence = string.match(stored, '([^:]*):?(%d*)')
  if (tonumber(fence) or 0) > tonumber(ARGV[1]) then return 0 end
  stock = ARGV[2] or stock
  redis.call('SET', KEYS[1], stock .. ':' .. ARGV[1])
  return stock)lua";

}  // namespace

Command stockReading(Server store, std::string_view name, std::int64_t token) {
  if (store == Server::ZooKeeper) return ZkRequest{ZkVerb::Get, pool::String{name}};
  if (store == Server::Redis)
    return token == noToken ? RedisCommand{"GET", name}
                            : RedisCommand{"EVAL", fenced, 1, name, token};
  if (token == noToken) return statement("SELECT qty FROM {} WHERE id = 1", name);
  // LAST_INSERT_ID brings the stock back from the very statement that raises the fence.
  return statement(
      "UPDATE {0} SET fence = {1}, qty = LAST_INSERT_ID(qty) WHERE id = 1 AND fence <= {1}", name,
      token);
}

Command stockWriting(Server store, std::string_view name, std::int32_t stock, std::int64_t token) {
  if (store == Server::ZooKeeper)
    return ZkRequest{ZkVerb::Set, pool::String{name},
                     token == noToken ? std::to_string(stock) : fmt::format("{}:{}", stock, token)};
  if (store == Server::Redis)
    return token == noToken ? RedisCommand{"SET", name, stock}
                            : RedisCommand{"EVAL", fenced, 1, name, token, stock};
  if (token == noToken) return statement("UPDATE {} SET qty = {} WHERE id = 1", name, stock);
  return statement("UPDATE {0} SET qty = {1}, fence = {2} WHERE id = 1 AND fence <= {2}", name,
                   stock, token);
}

void judgeStockReply(const Call& call, Reply& reply) {
  if (call.server == Server::ZooKeeper) {
    const std::string_view data = reply.text();
    const std::size_t colon = data.find(':');
    if (call.fencingToken != noToken && colon != std::string_view::npos &&
        parseInteger(data.substr(colon + 1)) > call.fencingToken)
      reply.status = Status::Fenced;
  } else if (reply.status == Status::Refused &&
             (call.purpose == Purpose::ReadStock || call.purpose == Purpose::WriteStock ||
              call.purpose == Purpose::PrepareStock)) {
    const bool isNil =
        call.server == Server::Redis && reply.as<RedisAnswer>().type == RedisAnswer::Type::Nil;
    reply.status = call.fencingToken == noToken || isNil ? Status::Missing : Status::Fenced;
  }
}

std::int32_t stockIn(const Reply& reply, Server store) {
  checkStockExists(reply, store);
  if (store == Server::MySql && !reply.as<SqlAnswer>().hasColumns)
    return static_cast<std::int32_t>(reply.as<SqlAnswer>().insertId);
  const std::string_view text = reply.text();
  const std::optional<std::int64_t> stock = parseInteger(text.substr(0, text.find(':')));
  if (stock >= INT32_MIN && stock <= INT32_MAX) return static_cast<std::int32_t>(*stock);
  throw SystemError(Error::tr("{} reported an error: {}", productName(store),
                              "the stock was overwritten with " + inQuotes(text)));
}

void checkStockExists(const Reply& reply, Server store) {
  if (reply.status != Status::Missing) return;
  throw SystemError(
      Error::tr("The stock has gone from {}: the server was restarted or cleared during the run. "
                "Run it again.",
                productName(store)));
}

}  // namespace locklab
