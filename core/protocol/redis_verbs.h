#pragma once

#include <cstdint>
#include <string_view>

namespace locklab {

// clang-format off
enum class RedisVerb : std::uint8_t {
  Unknown, Ping, Echo, Time,
  Del, Unlink, Exists, Type, Expire, Pexpire, ExpireAt, PexpireAt, Ttl, Pttl, Persist,
  Get, Mget, Set, SetNx, SetEx, PsetEx, GetSet, GetDel, Incr, Decr, IncrBy, DecrBy, Append, Strlen, Mset, MsetNx,
  Hset, Hmset, HsetNx, Hget, Hmget, Hdel, Hexists, Hlen, Hkeys, Hvals, HgetAll, HincrBy,
  Lpush, Rpush, Lpop, Rpop, Llen, Lindex, Lrange, Lrem, Ltrim, Lpos, Blpop, Brpop,
  Sadd, Srem, SisMember, Scard, Smembers,
  Zadd, Zrem, Zscore, Zcard, Zrank, ZincrBy, Zcount, Zrange, ZrangeByScore, ZremRangeByScore,
  ZremRangeByRank, ZrevRange, ZpopMin, ZpopMax,
  Multi, Exec, Discard, Watch, Unwatch, Subscribe, Unsubscribe, Publish, Eval,
};
// clang-format on

/// What LockLab knows of a Redis command without running it.
struct RedisVerbInfo {
  /// What the command acts on.
  enum class Group : std::uint8_t { Server, AnyKey, String, Hash, List, Set, SortedSet };
  enum class Keys : std::uint8_t { None, First, FirstTwo, Pairs, All, AllButLast, Counted };
  /// What it does, and so what an answer of nil or 0 says.
  enum class Effect : std::uint8_t {
    /// Nil: it is missing.
    Reads,
    /// Nothing: it always succeeds.
    Writes,
    /// It was refused.
    Tries,
    /// There was nothing to act on.
    Alters,
  };

  /// Whether a few bytes of it can make a string of any length.
  bool takesAnOffset() const { return name == "SETRANGE" || name == "SETBIT"; }

  std::string_view name;
  RedisVerb verb;
  Group group;
  /// As Redis counts it: the number of words, or if negative the least number.
  int arity;
  Effect effect;
  Keys keys = Keys::First;
};

/// In any case. A verb that is not known has no name, and may change anything.
const RedisVerbInfo& redisVerbNamed(std::string_view word);

/// Whether the word is this option, which is in upper case.
constexpr bool isOption(std::string_view word, std::string_view option) {
  if (word.size() != option.size()) return false;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if ((word[i] >= 'a' && word[i] <= 'z' ? word[i] - 'a' + 'A' : word[i]) != option[i])
      return false;
  }
  return true;
}

}  // namespace locklab
