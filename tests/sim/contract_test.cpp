#include <QTest>

#include "core/runtime/sql.h"
#include "tests/sim/rig.h"
#include "tests/support/registry.h"
#include "tests/support/story.h"

using namespace locklab;
using namespace locklab::test;

namespace {

ZkRequest onLock(const Rig& rig, ZkVerb verb) {
  return {.verb = verb,
          .path{rig.prefix + "lock"},
          .isEphemeral = verb == ZkVerb::Create,
          .watches = verb == ZkVerb::Get};
}

}  // namespace

/// What depends on time, waiting or a lost connection. Each runs on the model and the real server.
class ContractTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase_data() {
    QTest::addColumn<bool>("simulated");
    QTest::newRow("model") << true;
    QTest::newRow("server") << false;
  }

  void aKeyExpires() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "redis-token", Server::Redis};
    const std::string lock = rig.prefix + "lock";
    QVERIFY(rig.ask(1, RedisCommand{"SET", lock, "w1-1", "NX", "PX", 1min}));
    QCOMPARE(rig.ask(2, RedisCommand{"SET", lock, "w2-1", "NX"}).status, Status::Refused);
    QTRY_VERIFY(rig.account().contains("lock"));
    QVERIFY(rig.ask(1, RedisCommand{"PEXPIRE", lock, 30}));
    rig.pass(40ms);
    QTRY_VERIFY(rig.account().isEmpty());
    QCOMPARE(rig.ask(2, RedisCommand{"GET", lock}).status, Status::Missing);
  }

  void aPopWaitsForAnItemOrItsTimeout() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "redis-queue", Server::Redis};
    const std::string list = rig.prefix + "turn";
    QCOMPARE(rig.ask(2, RedisCommand{"BLPOP", list, "0.02"}).status, Status::Refused);
    const auto& turn = rig.send(2, RedisCommand{"BLPOP", list, 0});
    rig.pass(30ms);
    QVERIFY(!turn);
    rig.ask(1, RedisCommand{"EVAL", "redis.call('RPUSH', KEYS[1], 7)", 1, list});
    QCOMPARE(rig.await(turn).number(), 7);
  }

  void aSubscriberHearsOfMessagesAndOfItsLoss() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "redis-watchdog", Server::Redis};
    QVERIFY(rig.ask(Rig::subscriber, RedisCommand{"SUBSCRIBE", rig.prefix + "lock"}));
    rig.ask(2, RedisCommand{"PUBLISH", rig.prefix + "lock", "w2-1"});
    QCOMPARE(rig.awaitNotices(1), QStringList{"1: lock says w2-1"});
    rig.connectionOf(Rig::subscriber).drop();
    QCOMPARE(rig.awaitNotices(1), QStringList{"1: lost"});
  }

  void anEndedSessionTakesItsEphemeralNodeAndRefusesCalls() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "zk-unordered", Server::ZooKeeper};
    QVERIFY(rig.ask(1, onLock(rig, ZkVerb::Create)));
    QVERIFY(rig.ask(2, onLock(rig, ZkVerb::Get)));
    rig.ask(Rig::lab, EndSession{w1});
    QCOMPARE(rig.awaitNotices(2), (QStringList{"1: lost", "2: lock deleted"}));
    QCOMPARE(rig.ask(1, onLock(rig, ZkVerb::Create)).status, Status::SessionExpired);
    rig.connectionOf(1).port().renewSession();
    QVERIFY(rig.ask(1, onLock(rig, ZkVerb::Create)));
  }

  void aSessionAndItsWatchOutliveADrop() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "zk-unordered", Server::ZooKeeper};
    rig.ask(1, onLock(rig, ZkVerb::Create));
    rig.ask(2, onLock(rig, ZkVerb::Get));
    rig.connectionOf(1).drop();
    rig.flush();
    rig.connectionOf(2).cut(true);
    rig.connectionOf(2).drop();
    QVERIFY(rig.ask(1, onLock(rig, ZkVerb::Delete)));
    rig.connectionOf(2).cut(false);
    QCOMPARE(rig.awaitNotices(1), QStringList{"2: lock deleted"});
  }

  void aRowLockIsHeldToTheCommitAndAKillRollsBack() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "mysql-for-update", Server::MySql};
    const auto select = statement("SELECT qty FROM {}stock WHERE id = 1 FOR UPDATE", rig.prefix);
    const auto update = [&](int stock) {
      return statement("UPDATE {}stock SET qty = {} WHERE id = 1", rig.prefix, stock);
    };
    QCOMPARE(rig.ask(1, select).number(), 50);
    const auto& second = rig.send(2, select);
    rig.ask(1, update(49));
    rig.pass(30ms);
    QVERIFY(!second);
    QVERIFY(!rig.ask(
        Rig::lab,
        statement("SELECT 1 FROM {}stock WHERE id = 1 FOR UPDATE SKIP LOCKED", rig.prefix)));
    rig.ask(1, statement("COMMIT"));
    QCOMPARE(rig.await(second).number(), 49);
    rig.ask(2, update(48));
    rig.ask(Rig::lab, EndSession{w2});
    QCOMPARE(rig.ask(3, select).number(), 49);
    QCOMPARE(rig.ask(2, statement("COMMIT")).status, Status::ConnectionLost);
    QCOMPARE(rig.ask(2, statement("COMMIT")).status, Status::SessionExpired);
  }

  void aNamedLockGoesWithItsConnection() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "mysql-get-lock", Server::MySql};
    const auto getLock = statement("SELECT GET_LOCK('{}lock', 86400)", rig.prefix);
    QVERIFY(rig.ask(1, getLock));
    QCOMPARE(rig.ask(2, statement("SELECT RELEASE_LOCK('{}lock')", rig.prefix)).status,
             Status::Refused);
    const auto& second = rig.send(2, getLock);
    rig.pass(30ms);
    QVERIFY(!second);
    rig.connectionOf(1).drop();
    QVERIFY(rig.await(second));
  }

  void anExpiredRowIsInTheWayUntilItIsDeleted() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "mysql-table", Server::MySql};
    const std::string table = rig.prefix + "lock";
    const auto insert = statement("INSERT INTO {} VALUES (1, 'w1-1', {})", table, expiryIn(20ms));
    QVERIFY(rig.ask(1, insert));
    rig.pass(40ms);
    QCOMPARE(
        rig.ask(2, statement("SELECT owner FROM {} WHERE id = 1 AND {}", table, unexpired)).status,
        Status::Missing);
    QCOMPARE(rig.ask(2, insert).status, Status::Refused);
    QVERIFY(rig.ask(
        2, statement("DELETE FROM {} WHERE id = 1 AND expires <= UTC_TIMESTAMP(6)", table)));
    QVERIFY(rig.ask(2, insert));
  }
};

LOCKLAB_TEST(ContractTest)
#include "contract_test.moc"
