#include <QTest>

#include "core/recipes/redis_scripts.h"
#include "core/runtime/store.h"
#include "core/scenario/random.h"
#include "tests/sim/rig.h"

using namespace locklab;
using namespace locklab::test;

namespace {

constexpr int trials = 10;
constexpr int callsEach = 150;
// In ms. It never runs out, since the two clocks differ.
constexpr std::int32_t longTtl = 600'000;

// Runs the command that ARGV[2] picks, and returns a checksum of the answer as a token.
constexpr Script anyCommand{R"lua(
  local id, hash, set, count = ARGV[1], KEYS[1] .. ':hash', KEYS[1] .. ':set', KEYS[1] .. ':count'
  local commands = {
    {'HSET', hash, id, 1}, {'HDEL', hash, id}, {'HEXISTS', hash, id}, {'HKEYS', hash}, {'TYPE', hash},
    {'ZADD', set, 'NX', ARGV[3], id}, {'ZPOPMIN', set}, {'ZRANGE', set, 0, -1}, {'TYPE', set},
    {'INCR', count}, {'DECR', count}, {'GET', count}, {'DEL', count, hash}, {'TYPE', KEYS[1]},
    {'PERSIST', KEYS[1]}, {'PTTL', KEYS[1]}, {'PEXPIRE', KEYS[1], 0}}
  local command = commands[ARGV[2] % #commands + 1]
  local answer = redis.call(unpack(command))
  if command[1] == 'PTTL' then answer = math.min(answer, 1) end
  if command[1] == 'HKEYS' then table.sort(answer) end
  local text = type(answer) .. (type(answer) == 'table' and (answer.ok or table.concat(answer, ',')) or tostring(answer))
  local sum = 0
  for i = 1, #text do sum = (sum * 31 + text:byte(i)) % 1000003 end
  return {'held', id, 0, sum})lua"};

struct Dice {
  std::int32_t below(std::size_t count) { return static_cast<std::int32_t>(mix(++state) % count); }
  Call among(const std::vector<Call>& calls) { return calls[below(calls.size())]; }
  std::uint64_t state;
};

Call drawCall(Server server, RequestId id, const std::vector<Name>& places, Dice& dice) {
  const Name lock{Object::Lock, id};
  const std::int32_t ttl = dice.below(2) * longTtl;
  const Call scripted{.op = Op::RedisScript,
                      .name = lock,
                      .value = dice.below(1000),
                      .token = dice.below(9),
                      .script = &anyCommand};
  if (server == Server::Redis && dice.below(2) == 0) return scripted;
  if (server == Server::Redis) {
    return dice.among({{Op::RedisSetIfAbsent, lock, ttl},
                       {Op::RedisGet, lock},
                       {Op::RedisDelete, lock},
                       {Op::RedisExpire, lock, longTtl},
                       {.op = Op::RedisGetSet, .name = lock, .deadline = ttl},
                       {.op = Op::RedisScript, .name = lock, .script = &deleteIfMine}});
  }
  if (server == Server::MySql) {
    return dice.among({{Op::SqlInsert, lock, ttl},
                       {Op::SqlDelete, lock},
                       {Op::SqlDeleteExpired, lock},
                       {Op::SqlSetTtl, lock, ttl},
                       {Op::SqlSelect, lock},
                       {Op::SqlReleaseLock, lock},
                       {Op::SqlIsNameLocked, lock}});
  }
  const Name node =
      places.empty() || dice.below(2) == 0
          ? lock
          : places[places.size() - 1 - dice.below(std::min<std::size_t>(places.size(), 3))];
  return dice.among({{Op::ZkCreate, lock, dice.below(2)},
                     {Op::ZkCreate, {Object::Place, id}, dice.below(2)},
                     {Op::ZkGet, node},
                     {Op::ZkWatch, node},
                     {Op::ZkWatch, node},
                     {Op::ZkWatchExists, lock},
                     {Op::ZkDelete, node},
                     {Op::ZkHandOver, node},
                     {Op::ZkList, {Object::Queue}}});
}

Call drawStockCall(Server server, int step, Dice& dice) {
  const std::int64_t token = dice.below(3) == 0 ? 0 : 1 + step / 20 + dice.below(3);
  if (server == Server::MySql && dice.below(3) == 0)
    return {Op::SqlUpdateIfUnchanged, {Object::Stock}, dice.below(50), dice.below(3)};
  return dice.below(2) == 0 ? readStock(server, token) : writeStock(server, dice.below(50), token);
}

/// All of a reply that does not depend on the server's clock or its count of transactions.
QString describe(const Call& call, const Reply& reply) {
  QString text = QString{"op %1: status %2"}
                     .arg(static_cast<int>(call.op))
                     .arg(static_cast<int>(reply.status));
  if (!reply.ok()) return text;
  const bool isTtl = call.op == Op::SqlSelect && call.name.object == Object::Lock;
  text += QString{", %1 of %2, value %3, token %4, deadline %5"}
              .arg(shortName(reply.name).c_str(), toText(reply.name.id).c_str())
              .arg(isTtl ? std::min(reply.value, 1) : reply.value)
              .arg(productOf(call.op) == Server::ZooKeeper ? 0 : reply.token)
              .arg(reply.deadline.value_or(-1));
  for (const Name& child : reply.children())
    text += ", " + QString::fromStdString(shortName(child));
  return text;
}

QStringList transcript(Rig& rig, Server server, std::uint64_t seed) {
  Dice dice{mix(seed)};
  QStringList lines;
  std::vector<Name> places;
  for (int step = 0; step < callsEach; ++step) {
    const int client = 1 + dice.below(Rig::clients);
    const Call call = drawCall(server, {static_cast<WorkerId>(client), 1}, places, dice);
    const Reply reply = rig.ask(client, call);
    if (call.op == Op::ZkCreate && call.name.object == Object::Place) places.push_back(reply.name);
    lines << describe(call, reply) << rig.flush();
    const Call onStock = drawStockCall(server, step, dice);
    lines << describe(onStock, rig.ask(Rig::stock, onStock));
  }
  return lines;
}

}  // namespace

class RandomCommandsTest : public QObject {
  Q_OBJECT
 private slots:
  void theModelAnswersAsTheServerDoes_data() {
    QTest::addColumn<Server>("server");
    QTest::newRow("redis-token") << Server::Redis;
    QTest::newRow("zk-ordered") << Server::ZooKeeper;
    QTest::newRow("mysql-table") << Server::MySql;
  }
  void theModelAnswersAsTheServerDoes() {
    QFETCH(Server, server);
    for (int seed = 1; seed <= trials; ++seed) {
      Rig model{true, QTest::currentDataTag(), server};
      Rig real{false, QTest::currentDataTag(), server};
      QCOMPARE(transcript(model, server, seed), transcript(real, server, seed));
    }
  }
};

QTEST_GUILESS_MAIN(RandomCommandsTest)
#include "random_commands_test.moc"
