#include <QTest>

#include "backends/system/loopback.h"
#include "tests/support/command.h"
#include "tests/support/own_servers.h"
#include "tests/support/registry.h"

using namespace locklab;
using namespace locklab::test;

namespace {

struct Visit : Shell {
  Visit(Server kind, const QString& address, const QByteArray& scenario)
      : command{"run",
                write("s.toml",
                      scenario.contains("recipe") ? scenario : "recipe = 'none'\n" + scenario),
                "--json",
                "--record",
                "a.locklab",
                QString{"--"} + nameOf(kind).data(),
                address} {}
  Visit(const OwnServer& server, const QByteArray& scenario)
      : Visit(server.kind(), server.address(), scenario) {}

  Finished play(const QString& recipe) const {
    return run(command + QStringList{"--set", "recipe=" + recipe});
  }
  QByteArray log() const {
    run({"export", "a.locklab", "a.csv"});
    return read("a.csv");
  }

  QStringList command;
};

}  // namespace

/// A user's server is not set up as the lab's are. That must never change a result in silence.
class ServerSettingsTest : public QObject {
  Q_OBJECT
 private slots:
  void aSessionThatZooKeeperWouldChangeIsRefusedOrReported() {
    const StockServer server{Server::ZooKeeper};
    const Finished refused = Shell{}.run({"run", "paused", "--zookeeper", server.address()});
    QCOMPARE(refused.status, 2);
    QVERIFY2(refused.err.contains("sets 1s, but your ZooKeeper grants 4s") &&
                 refused.err.contains("minSessionTimeout"),
             refused.err);

    const Visit tooLong{Server::ZooKeeper, server.address(), "lock.session = '50s'"};
    QVERIFY(tooLong.play("zk-ordered").err.contains("maxSessionTimeout"));

    const Finished unset = Visit{Server::ZooKeeper, server.address(), ""}.play("zk-ordered");
    QVERIFY2(unset.status == 0, unset.err);
    QVERIFY(unset.json()["session_s"].toDouble() >= 4);
  }

  void mySqlsDefaultsChangeNothing() {
    const auto server = startOwnServer(Server::MySql);
    QCOMPARE(
        server->administer("SET GLOBAL autocommit = 0, tx_isolation = 'SERIALIZABLE', "
                           "max_statement_time = 0.2, completion_type = 2, sql_safe_updates = 1"),
        "done");
    const Visit visit{*server, "store = 'mysql'\nworkers = {count = 3, work = '300ms'}"};
    for (const char* recipe : {"mysql-table", "mysql-for-update", "mysql-get-lock"}) {
      const Finished run = visit.play(recipe);
      QVERIFY2(run.status == 0, run.err + run.out);
      QCOMPARE(run.json()["sold"], 3);
      QCOMPARE(run.json()["stock_final"], 47);
    }
    QCOMPARE(visit.play("none").json()["lost_updates"], 2);
  }

  void aWaitThatInnoDbEndsIsInTheHistory() {
    const auto server = startOwnServer(Server::MySql);
    QCOMPARE(server->administer("SET GLOBAL innodb_lock_wait_timeout = 1"), "done");
    const Visit visit{
        *server,
        "workers.count = 2\nworker = [{id = 1, work = '2.5s'}, {id = 2, start = '200ms'}]"};
    const Finished run = visit.play("mysql-for-update");
    QVERIFY2(run.status == 0 && run.json()["sold"] == 2, run.err + run.out);
    QVERIFY(visit.log().contains("rolled-back"));
  }

  void anIdleConnectionThatMySqlClosesIsADrop() {
    const auto server = startOwnServer(Server::MySql);
    QCOMPARE(server->administer("SET GLOBAL wait_timeout = 1"), "done");
    const Visit visit{*server,
                      "store = 'mysql'\nworkers = {count = 1, requests = 3, think = '2s'}"};
    const Finished run = visit.play("mysql-table");
    QVERIFY2(run.status == 0, run.err + run.out);
    QCOMPARE(run.json()["sold"], 3);
  }

  void aBusyRedisIsWaitedFor() {
    const auto server = startOwnServer(Server::Redis);
    server->administer("CONFIG SET lua-time-limit 10");
    const Visit visit{*server, R"(recipe = "redis-token"
      workers = {count = 2, requests = 20, work = "50ms"})"};
    QProcess process;
    visit.start(process, visit.command);
    QTRY_VERIFY_WITH_TIMEOUT(!visit.read("a.locklab").isEmpty(), 30'000);
    server->administer(
        R"(EVAL "local t = redis.call('TIME')[1] while redis.call('TIME')[1] - t < 2 do end" 0)");
    const Finished run = finish(process);
    QVERIFY2(run.status == 0 && run.json()["sold"] == 40, run.err + run.out);
    QVERIFY(visit.log().contains(",busy,"));
  }

  void anAclWithoutSubscribeStopsOnlyTheRecipeThatNeedsIt_data() {
    QTest::addColumn<QString>("rule");
    for (const char* rule : {"-subscribe", "resetchannels"}) QTest::newRow(rule) << rule;
  }
  void anAclWithoutSubscribeStopsOnlyTheRecipeThatNeedsIt() {
    QFETCH(QString, rule);
    const auto server = startOwnServer(Server::Redis);
    server->administer("ACL SETUSER lab " + rule);
    const QString before = server->contents();
    const Visit visit{*server, "workers = {count = 1, work = '1ms'}"};
    const Finished refused = visit.play("redis-watchdog");
    QCOMPARE(refused.status, 3);
    QVERIFY2(refused.err.contains("does not let this user SUBSCRIBE"), refused.err);
    QVERIFY(!QFile::exists(visit.path("a.locklab")));
    QCOMPARE(server->contents(), before);
    QCOMPARE(visit.play("redis-token").status, 0);
  }

  void aRedisClusterIsNamed() {
    const StockServer server{
        Server::Redis,
        {"--cluster-enabled", "yes", "--cluster-port", std::to_string(findFreePort())}};
    const auto isNamed = [&](const QString& database) {
      const Finished run =
          Visit{Server::Redis, server.address() + database, ""}.play("redis-token");
      return run.status == 3 && run.err.contains("part of a Redis Cluster");
    };
    QVERIFY(isNamed(""));
    QVERIFY(isNamed("/2"));

    const auto ask = [&](const char* command) {
      return askLoopback(server.address().section(':', 2).toInt(),
                         std::string{command} + "\r\nQUIT\r\n", 1s);
    };
    ask("CLUSTER ADDSLOTSRANGE 0 16383");
    QTRY_VERIFY_WITH_TIMEOUT(ask("CLUSTER INFO").contains("state:ok"), 30'000);
    QVERIFY(isNamed(""));
  }
};

LOCKLAB_TEST(ServerSettingsTest)
#include "server_settings_test.moc"
