#include "core/runtime/store.h"

#include "core/scenario/errors.h"

namespace locklab {
namespace {

// The stock's key holds the highest token too, so one script serves reads and writes.
constexpr Script fenced{R"lua(
  local stored = redis.call('GET', KEYS[1])
  if not stored then return nil end
  local stock, fence = string.match(stored, '([^:]*):?(%d*)')
  if (tonumber(fence) or 0) > tonumber(ARGV[3]) then return {'fenced'} end
  if ARGV[2] ~= '-1' then stock = ARGV[2] end
  redis.call('SET', KEYS[1], stock .. ':' .. ARGV[3])
  return stock)lua"};

Call callOn(Server store, std::array<Op, 3> ops, std::int32_t value, std::int64_t token) {
  const bool scripted = store == Server::Redis && token != 0;
  return {.op = ops[static_cast<std::size_t>(store)],
          .name = {Object::Stock},
          .value = value,
          .token = token,
          .script = scripted ? &fenced : nullptr};
}

}  // namespace

Call readStock(Server store, std::int64_t token) {
  return callOn(store, {Op::RedisGet, Op::ZkGet, Op::SqlSelect}, token != 0 ? -1 : 0, token);
}

Call writeStock(Server store, std::int32_t value, std::int64_t token) {
  return callOn(store, {Op::RedisSet, Op::ZkSet, Op::SqlUpdate}, value, token);
}

void checkStockExists(const Reply& reply, Server store) {
  if (reply.status != Status::Missing) return;
  throw SystemError(
      Error::tr("The stock has gone from {}: the server was restarted or cleared during the run. "
                "Run it again.",
                productName(store)));
}

}  // namespace locklab
