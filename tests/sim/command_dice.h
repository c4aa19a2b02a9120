#pragma once

#include <QStringList>

#include "core/protocol/command.h"
#include "core/runtime/sql.h"
#include "core/runtime/stock_commands.h"
#include "core/scenario/random.h"

namespace locklab::test {

/// Draws commands on a few names, so that they often meet. No TTL runs out, since a model's clock
/// and a server's differ.
class CommandDice {
 public:
  CommandDice(Server server, std::string prefix, std::uint64_t seed)
      : server_(server), prefix_(std::move(prefix)), state_(mix(seed)) {}

  std::int32_t below(std::size_t count) { return static_cast<std::int32_t>(mix(++state_) % count); }

  Command onLock() {
    if (server_ == Server::Redis) return redisCommand();
    if (server_ == Server::MySql) return sqlStatement();
    if (below(6) != 0) return zkRequest(static_cast<ZkVerb>(std::max(below(8) - 2, 0)));
    const auto change = [this] {
      return zkRequest(among({ZkVerb::Create, ZkVerb::Set, ZkVerb::Delete}));
    };
    return ZkMulti{{change(), change()}};
  }

  Command onStock(std::int32_t leastToken) {
    const std::int64_t token = below(3) == 0 ? noToken : leastToken - 1 + below(3);
    return below(2) == 0 ? stockReading(server_, prefix_ + "stock", token)
                         : stockWriting(server_, prefix_ + "stock", below(50), token);
  }

 private:
  template <class Choice>
  Choice among(std::initializer_list<Choice> choices) {
    return choices.begin()[below(choices.size())];
  }

  /// `@x` is mostly the key x, and now and then one of another type. `$` is a word, `#` a number.
  std::string redisWord(const QString& pattern) {
    if (pattern == "$") return among({"w1-1", "w2-1", "a b", "7", ""});
    if (pattern == "#") return std::to_string(below(6) - 2);
    if (!pattern.startsWith('@')) return pattern.toStdString();
    return prefix_ + (pattern.size() == 1 || below(12) == 0 ? among({"k", "h", "l", "s", "z"})
                                                            : pattern.mid(1).toStdString());
  }

  RedisCommand redisCommand() {
    static const QStringList patterns =
        QString{
            "SET @k $,set @k $ nx px 600000,SET @k $ XX KEEPTTL,SET @k $ EX 600 GET,SET @k $ PX 0,"
            "SETNX @k $,SETEX @k 600 $,PSETEX @k 600000 $,GET @k,MGET @k @,GETSET @k $,GETDEL @k,"
            "INCR @k,DECR @k,INCRBY @k #,DECRBY @k $,APPEND @k $,STRLEN @k,GET,"
            "DEL @,EXISTS @ @,TYPE @,PEXPIRE @ 600000,EXPIRE @ 600,PEXPIRE @ 0,PERSIST @,"
            "HSET @h $ $,HSET @h $ # $ #,HSETNX @h $ $,HGET @h $,HMGET @h $ $,HDEL @h $,HEXISTS @h "
            "$,"
            "HLEN @h,HKEYS @h,HGETALL @h,HINCRBY @h $ #,"
            "LPUSH @l $,RPUSH @l $ $,LPOP @l,RPOP @l,LLEN @l,LINDEX @l #,LRANGE @l # #,LREM @l # $,"
            "SADD @s $ $,SREM @s $,SISMEMBER @s $,SCARD @s,SMEMBERS @s,"
            "ZADD @z # $,ZADD @z NX # $,ZADD @z 1.5 $,ZREM @z $,ZSCORE @z $,ZCARD @z,ZRANK @z $,"
            "ZINCRBY @z # $,ZCOUNT @z # +inf,ZRANGE @z # # WITHSCORES,ZRANGEBYSCORE @z (0 #,"
            "ZREMRANGEBYSCORE @z -inf #,ZREMRANGEBYRANK @z # #,ZPOPMIN @z,ZPOPMAX @z,"
            "MSET @k $ @ $,MSETNX @k $ @ $,LTRIM @l # #,LPOS @l $,LPOP @l #,ZREVRANGE @z # #,"
            "ZADD @z GT CH # $,ZADD @z XX LT # $,"
            "WATCH @,UNWATCH,MULTI,EXEC,EXEC,EXEC,EXEC,DISCARD"}
            .split(',');
    QStringList words = patterns[below(patterns.size())].split(' ');
    const bool isScripted = words.size() > 2 && words[1].startsWith('@') && below(4) == 0;
    const std::string verb = words.takeFirst().toStdString();
    std::vector spelt{verb};
    if (isScripted)
      spelt = {"EVAL", "return redis.call('" + verb + "', KEYS[1], unpack(ARGV))", "1"};
    for (const QString& word : words) spelt.push_back(redisWord(word));
    return RedisCommand{std::vector<std::string_view>{std::from_range, spelt}};
  }

  ZkRequest zkRequest(ZkVerb verb) {
    const bool reads = verb == ZkVerb::Get || verb == ZkVerb::Exists || verb == ZkVerb::Children;
    const bool creates = verb == ZkVerb::Create;
    const std::string path = among({"a", "a", "a/b", "a/b/c", "a/b0000000001", "queue/b"});
    // The simulator keeps the stock apart, so the root's sequence is not the server's.
    const bool isSequential = creates && path != "a" && below(4) == 0;
    return {.verb = verb,
            .path{prefix_ + path},
            .data = creates || verb == ZkVerb::Set ? among({"", "w1-1", "x"}) : "",
            .version = reads || creates ? ZkRequest::anyVersion : below(3) - 1,
            .isEphemeral = creates && below(3) == 0,
            .isSequential = isSequential,
            .watches = reads && below(2) == 0};
  }

  SqlStatement sqlStatement() {
    const std::string id = among({"w1-1", "w2-1"});
    const std::string expiry = expiryIn(below(2) * 10min);
    return statement(
        among({"INSERT INTO {0}lock VALUES (1, '{1}', {2})",
               "DELETE FROM {0}lock WHERE id = 1 AND owner = '{1}'",
               "DELETE FROM {0}lock WHERE id = 1 AND expires <= UTC_TIMESTAMP(6)",
               "UPDATE {0}lock SET expires = {2} WHERE id = 1 AND owner = '{1}' AND {3}",
               "SELECT owner FROM {0}lock WHERE id = 1 AND {3}", "SELECT RELEASE_LOCK('{0}lock')"}),
        prefix_, id, expiry, unexpired);
  }

  Server server_;
  std::string prefix_;
  std::uint64_t state_;
};

}  // namespace locklab::test
