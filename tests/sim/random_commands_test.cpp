#include <QRegularExpression>
#include <QTest>

#include "backends/models/redis_server.h"
#include "backends/models/zookeeper_server.h"
#include "core/models/digest.h"
#include "core/protocol/command_text.h"
#include "tests/sim/command_dice.h"
#include "tests/sim/rig.h"
#include "tests/support/registry.h"

using namespace locklab;
using namespace locklab::test;

namespace {

constexpr int trials = 10;
constexpr int callsEach = 300;

/// With each list sorted, since hashes and sets have no order. `inOrder` has the others' order.
QString describe(const RedisAnswer& answer, bool inOrder) {
  // Redis's versions word their errors differently.
  if (answer.type == RedisAnswer::Type::Error)
    return QString{answer.text.c_str()}.section(' ', 0, 0);
  QStringList items;
  for (const RedisAnswer& item : answer.items) items << describe(item, inOrder);
  if (!inOrder) items.sort();
  return QString{"%1 %2 %3 [%4]"}
      .arg(std::to_underlying(answer.type))
      .arg(answer.integer)
      .arg(answer.text.c_str(), items.join(", "));
}

/// All of a call that does not depend on the server's clock or its count of transactions.
QString describe(const Command& command, const Reply& reply, const std::string& prefix) {
  QString text = QString{"%1 → %2: "}
                     .arg(std::string{CommandText{}.of(command, prefix)}.c_str())
                     .arg(std::to_underlying(reply.status));
  if (std::holds_alternative<RedisCommand>(command)) {
    const bool inOrder = !text.contains(QRegularExpression{"^(H|SMEMBERS|EXEC)"});
    if (reply.status == Status::Failed)
      return text + QString{reply.as<Failure>().why.c_str()}.section(' ', 0, 0);
    return text + describe(reply.as<RedisAnswer>(), inOrder);
  }
  QStringList children;
  const auto& node = reply.as<ZkAnswer>();
  node.forEachChild([&](std::string_view child) { children << std::string{child}.c_str(); });
  children.sort();
  return text + QString{"%1, version %2, ephemeral %3, %4 children %5, id %6"}
                    .arg(QString{std::string{reply.text()}.c_str()}.remove(prefix.c_str()))
                    .arg(node.stat.version)
                    .arg(node.stat.owner != 0 ? 1 : 0)
                    .arg(node.stat.children)
                    .arg(children.join(' '))
                    .arg(reply.as<SqlAnswer>().hasColumns ? 0 : reply.as<SqlAnswer>().insertId);
}

QStringList transcript(Rig& rig, Server server, std::uint64_t seed) {
  CommandDice dice{server, rig.prefix, seed};
  QStringList lines;
  for (int step = 0; step < callsEach; ++step) {
    const int client = 1 + dice.below(Rig::clients);
    const Command command = dice.onLock();
    lines << describe(command, rig.ask(client, command), rig.prefix);
    if (server == Server::ZooKeeper) lines << rig.flush();
    const Command onStock = dice.onStock(1 + step / 20);
    lines << describe(onStock, rig.ask(Rig::stock, onStock), rig.prefix);
  }
  return lines;
}

class Unheard final : public sim::Outbox {
  void answer(sim::Caller /*caller*/, Reply&& /*reply*/) override {}
  void notify(sim::ClientId /*client*/, Notice&& /*notice*/) override {}
  void hangUp(sim::ClientId /*client*/) override {}
  void tell(const Change& /*change*/, sim::ClientId /*author*/) override {}
};

template <class Model>
void checkCopies(Model model, Server server, const std::string& prefix) {
  Unheard outbox;
  const auto play = [&](Model& played, std::uint64_t seed) {
    CommandDice dice{server, prefix, seed};
    for (int step = 0; step < callsEach; ++step) played.serve({1}, dice.onLock(), 0s, outbox);
  };
  play(model, 1);
  Model copy = model;
  const std::uint64_t digest = digestOf(model);
  QCOMPARE(digestOf(copy), digest);
  play(copy, 2);
  QVERIFY(digestOf(copy) != digest);
  QCOMPARE(digestOf(model), digest);
  play(model, 2);
  QCOMPARE(digestOf(model), digestOf(copy));
}

}  // namespace

class RandomCommandsTest : public QObject {
  Q_OBJECT

 private slots:
  void theModelAnswersAndChangesAsTheServerDoes_data() {
    QTest::addColumn<Server>("server");
    QTest::newRow("redis-token") << Server::Redis;
    QTest::newRow("zk-ordered") << Server::ZooKeeper;
    QTest::newRow("mysql-table") << Server::MySql;
  }

  void theModelAnswersAndChangesAsTheServerDoes() {
    QFETCH(Server, server);
    for (int seed = 1; seed <= trials; ++seed) {
      Rig model{true, QTest::currentDataTag(), server};
      Rig real{false, QTest::currentDataTag(), server};
      QCOMPARE(transcript(model, server, seed), transcript(real, server, seed));
      // MySQL has no feed.
      if (server != Server::MySql) QTRY_COMPARE(real.account(), model.account());
    }
  }

  void aCopyOfAModelGoesItsOwnWayAndHashesByItsState() {
    checkCopies(sim::RedisServer{}, Server::Redis, "");
    sim::ZooKeeperServer zooKeeper{10s};
    Unheard outbox;
    zooKeeper.greet(1, {}, 0s, outbox);
    checkCopies(zooKeeper, Server::ZooKeeper, "/");
  }
};

LOCKLAB_TEST(RandomCommandsTest)
#include "random_commands_test.moc"
