#include "core/protocol/redis_verbs.h"

#include <array>

namespace locklab {
namespace {

using Verb = RedisVerb;
using Group = RedisVerbInfo::Group;
using Keys = RedisVerbInfo::Keys;
using enum RedisVerbInfo::Effect;

/// A data command that the model lacks. The server checks its number of words.
constexpr RedisVerbInfo live(std::string_view name, RedisVerbInfo::Effect effect,
                             Keys keys = Keys::First) {
  return {name, Verb::Unknown, Group::Server, -1, effect, keys};
}

// clang-format off
constexpr auto verbs = std::to_array<RedisVerbInfo>({
    {"", Verb::Unknown, Group::Server, -1, Writes},
    {"PING", Verb::Ping, Group::Server, -1, Reads, Keys::None},
    {"ECHO", Verb::Echo, Group::Server, 2, Reads, Keys::None},
    {"TIME", Verb::Time, Group::Server, 1, Reads, Keys::None},
    {"MULTI", Verb::Multi, Group::Server, 1, Reads, Keys::None},
    {"EXEC", Verb::Exec, Group::Server, 1, Tries, Keys::None},
    {"DISCARD", Verb::Discard, Group::Server, 1, Reads, Keys::None},
    {"WATCH", Verb::Watch, Group::Server, -2, Reads, Keys::All},
    {"UNWATCH", Verb::Unwatch, Group::Server, 1, Reads, Keys::None},
    {"SUBSCRIBE", Verb::Subscribe, Group::Server, -2, Reads, Keys::None},
    {"UNSUBSCRIBE", Verb::Unsubscribe, Group::Server, -1, Reads, Keys::None},
    {"PUBLISH", Verb::Publish, Group::Server, 3, Writes, Keys::None},
    {"EVAL", Verb::Eval, Group::Server, -3, Tries, Keys::Counted},
    {"BLPOP", Verb::Blpop, Group::Server, -3, Tries, Keys::AllButLast},
    {"BRPOP", Verb::Brpop, Group::Server, -3, Tries, Keys::AllButLast},
    {"DEL", Verb::Del, Group::AnyKey, -2, Alters, Keys::All},
    {"UNLINK", Verb::Unlink, Group::AnyKey, -2, Alters, Keys::All},
    {"EXISTS", Verb::Exists, Group::AnyKey, -2, Reads, Keys::All},
    {"TYPE", Verb::Type, Group::AnyKey, 2, Reads},
    {"EXPIRE", Verb::Expire, Group::AnyKey, -3, Alters},
    {"PEXPIRE", Verb::Pexpire, Group::AnyKey, -3, Alters},
    {"EXPIREAT", Verb::ExpireAt, Group::AnyKey, -3, Alters},
    {"PEXPIREAT", Verb::PexpireAt, Group::AnyKey, -3, Alters},
    {"TTL", Verb::Ttl, Group::AnyKey, 2, Reads},
    {"PTTL", Verb::Pttl, Group::AnyKey, 2, Reads},
    {"PERSIST", Verb::Persist, Group::AnyKey, 2, Alters},
    {"GET", Verb::Get, Group::String, 2, Reads},
    {"MGET", Verb::Mget, Group::String, -2, Reads, Keys::All},
    {"SET", Verb::Set, Group::String, -3, Tries},
    {"SETNX", Verb::SetNx, Group::String, 3, Tries},
    {"SETEX", Verb::SetEx, Group::String, 4, Writes},
    {"PSETEX", Verb::PsetEx, Group::String, 4, Writes},
    {"GETSET", Verb::GetSet, Group::String, 3, Writes},
    {"GETDEL", Verb::GetDel, Group::String, 2, Alters},
    {"INCR", Verb::Incr, Group::String, 2, Writes},
    {"DECR", Verb::Decr, Group::String, 2, Writes},
    {"INCRBY", Verb::IncrBy, Group::String, 3, Writes},
    {"DECRBY", Verb::DecrBy, Group::String, 3, Writes},
    {"APPEND", Verb::Append, Group::String, 3, Writes},
    {"STRLEN", Verb::Strlen, Group::String, 2, Reads},
    {"MSET", Verb::Mset, Group::String, -3, Writes, Keys::Pairs},
    {"MSETNX", Verb::MsetNx, Group::String, -3, Tries, Keys::Pairs},
    {"HSET", Verb::Hset, Group::Hash, -4, Writes},
    {"HMSET", Verb::Hmset, Group::Hash, -4, Writes},
    {"HSETNX", Verb::HsetNx, Group::Hash, 4, Tries},
    {"HGET", Verb::Hget, Group::Hash, 3, Reads},
    {"HMGET", Verb::Hmget, Group::Hash, -3, Reads},
    {"HDEL", Verb::Hdel, Group::Hash, -3, Alters},
    {"HEXISTS", Verb::Hexists, Group::Hash, 3, Reads},
    {"HLEN", Verb::Hlen, Group::Hash, 2, Reads},
    {"HKEYS", Verb::Hkeys, Group::Hash, 2, Reads},
    {"HVALS", Verb::Hvals, Group::Hash, 2, Reads},
    {"HGETALL", Verb::HgetAll, Group::Hash, 2, Reads},
    {"HINCRBY", Verb::HincrBy, Group::Hash, 4, Writes},
    {"LPUSH", Verb::Lpush, Group::List, -3, Writes},
    {"RPUSH", Verb::Rpush, Group::List, -3, Writes},
    {"LPOP", Verb::Lpop, Group::List, -2, Alters},
    {"RPOP", Verb::Rpop, Group::List, -2, Alters},
    {"LLEN", Verb::Llen, Group::List, 2, Reads},
    {"LINDEX", Verb::Lindex, Group::List, 3, Reads},
    {"LRANGE", Verb::Lrange, Group::List, 4, Reads},
    {"LREM", Verb::Lrem, Group::List, 4, Alters},
    {"LTRIM", Verb::Ltrim, Group::List, 4, Writes},
    {"LPOS", Verb::Lpos, Group::List, -3, Reads},
    {"SADD", Verb::Sadd, Group::Set, -3, Tries},
    {"SREM", Verb::Srem, Group::Set, -3, Alters},
    {"SISMEMBER", Verb::SisMember, Group::Set, 3, Reads},
    {"SCARD", Verb::Scard, Group::Set, 2, Reads},
    {"SMEMBERS", Verb::Smembers, Group::Set, 2, Reads},
    {"ZADD", Verb::Zadd, Group::SortedSet, -4, Writes},
    {"ZREM", Verb::Zrem, Group::SortedSet, -3, Alters},
    {"ZSCORE", Verb::Zscore, Group::SortedSet, 3, Reads},
    {"ZCARD", Verb::Zcard, Group::SortedSet, 2, Reads},
    {"ZRANK", Verb::Zrank, Group::SortedSet, 3, Reads},
    {"ZINCRBY", Verb::ZincrBy, Group::SortedSet, 4, Writes},
    {"ZCOUNT", Verb::Zcount, Group::SortedSet, 4, Reads},
    {"ZRANGE", Verb::Zrange, Group::SortedSet, -4, Reads},
    {"ZRANGEBYSCORE", Verb::ZrangeByScore, Group::SortedSet, -4, Reads},
    {"ZREMRANGEBYSCORE", Verb::ZremRangeByScore, Group::SortedSet, 4, Alters},
    {"ZREMRANGEBYRANK", Verb::ZremRangeByRank, Group::SortedSet, 4, Alters},
    {"ZPOPMIN", Verb::ZpopMin, Group::SortedSet, -2, Alters},
    {"ZPOPMAX", Verb::ZpopMax, Group::SortedSet, -2, Alters},
    {"ZREVRANGE", Verb::ZrevRange, Group::SortedSet, -4, Reads},
    live("GETRANGE", Reads), live("GETBIT", Reads), live("BITCOUNT", Reads), live("BITPOS", Reads),
    live("EXPIRETIME", Reads), live("PEXPIRETIME", Reads), live("HSTRLEN", Reads),
    live("HRANDFIELD", Reads), live("HSCAN", Reads), live("SMISMEMBER", Reads),
    live("SRANDMEMBER", Reads), live("SSCAN", Reads), live("ZMSCORE", Reads),
    live("ZREVRANK", Reads), live("ZREVRANGEBYSCORE", Reads), live("ZRANGEBYLEX", Reads),
    live("ZREVRANGEBYLEX", Reads), live("ZLEXCOUNT", Reads), live("ZRANDMEMBER", Reads),
    live("ZSCAN", Reads), live("XLEN", Reads), live("XRANGE", Reads), live("XREVRANGE", Reads),
    live("GETEX", Writes), live("SETRANGE", Writes), live("SETBIT", Writes),
    live("INCRBYFLOAT", Writes), live("HINCRBYFLOAT", Writes), live("LPUSHX", Writes),
    live("RPUSHX", Writes), live("LINSERT", Writes), live("LSET", Writes), live("SPOP", Writes),
    live("ZREMRANGEBYLEX", Writes), live("PFADD", Writes), live("XADD", Writes),
    live("XDEL", Writes), live("XTRIM", Writes), live("RENAME", Writes, Keys::FirstTwo),
    live("RENAMENX", Writes, Keys::FirstTwo), live("RPOPLPUSH", Writes, Keys::FirstTwo),
    live("LMOVE", Writes, Keys::FirstTwo), live("BRPOPLPUSH", Writes, Keys::FirstTwo),
    live("BLMOVE", Writes, Keys::FirstTwo), live("SMOVE", Writes, Keys::FirstTwo),
    live("ZRANGESTORE", Writes, Keys::FirstTwo), live("TOUCH", Reads, Keys::All),
    live("SINTER", Reads, Keys::All), live("SUNION", Reads, Keys::All),
    live("SDIFF", Reads, Keys::All), live("PFCOUNT", Reads, Keys::All),
    live("SINTERSTORE", Writes, Keys::All), live("SUNIONSTORE", Writes, Keys::All),
    live("SDIFFSTORE", Writes, Keys::All), live("BZPOPMIN", Writes, Keys::AllButLast),
    live("BZPOPMAX", Writes, Keys::AllButLast),
});
// clang-format on

constexpr std::uint8_t slotOf(std::string_view word) {
  unsigned hash = 0;
  for (const char letter : word) hash = hash * 37 + (static_cast<unsigned>(letter) & 31U);
  return static_cast<std::uint8_t>(hash);
}

// Open addressing, since each simulated command and each call of a script looks its verb up.
constexpr auto slots = [] {
  std::array<std::uint8_t, 256> places{};
  for (std::size_t i = 1; i < verbs.size(); ++i) {
    std::uint8_t slot = slotOf(verbs[i].name);
    while (places[slot] != 0) ++slot;
    places[slot] = static_cast<std::uint8_t>(i);
  }
  return places;
}();

}  // namespace

const RedisVerbInfo& redisVerbNamed(std::string_view word) {
  std::uint8_t slot = slotOf(word);
  while (slots[slot] != 0 && !isOption(word, verbs[slots[slot]].name)) ++slot;
  return verbs[slots[slot]];
}

}  // namespace locklab
