#include <QTest>

#include "tests/sim/rig.h"
#include "tests/support/story.h"

using namespace locklab;
using namespace locklab::test;

namespace {

constexpr Name lockOf(WorkerId worker) {
  return {Object::Lock, {worker, 1}};
}

constexpr Script publish{"redis.call('PUBLISH', KEYS[1], ARGV[1])"};
constexpr Script pushTurn{"redis.call('RPUSH', KEYS[1] .. ':turn:2', 'w2-1,7,w1-1,500')"};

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
    QVERIFY(rig.ask(1, {Op::RedisSetIfAbsent, lockOf(w1), 60'000}).ok());
    QCOMPARE(rig.ask(2, {Op::RedisSetIfAbsent, lockOf(w2)}).status, Status::Refused);
    QVERIFY(rig.ask(1, {Op::RedisExpire, lockOf(w1), 30}).ok());
    rig.pass(40ms);
    QCOMPARE(rig.ask(2, {Op::RedisGet, {Object::Lock}}).status, Status::Missing);
  }

  void aPopWaitsForAnItemOrItsTimeout() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "redis-queue", Server::Redis};
    QCOMPARE(rig.ask(2, {Op::RedisBlockingPop, lockOf(w2), 20}).status, Status::Refused);
    const auto& turn = rig.send(2, {Op::RedisBlockingPop, lockOf(w2)});
    rig.pass(30ms);
    QVERIFY(!turn);
    rig.ask(1, {.op = Op::RedisScript, .name = lockOf(w1), .script = &pushTurn});
    QCOMPARE(rig.await(turn).token, 7);
  }

  void aSubscriberHearsOfMessagesAndOfItsLoss() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "redis-watchdog", Server::Redis};
    QVERIFY(rig.ask(2, {Op::RedisSubscribe, {Object::Lock}}).ok());
    rig.ask(1, {.op = Op::RedisScript, .name = lockOf(w1), .script = &publish});
    QCOMPARE(rig.awaitNotices(1), QStringList{"2: lock deleted"});
    rig.connectionOf(2).drop();
    QCOMPARE(rig.awaitNotices(1), QStringList{"2: lost"});
  }

  void anEndedSessionTakesItsEphemeralNodeAndRefusesCalls() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "zk-unordered", Server::ZooKeeper};
    QVERIFY(rig.ask(1, {Op::ZkCreate, lockOf(w1), 1}).ok());
    QVERIFY(rig.ask(2, {Op::ZkWatch, {Object::Lock}}).ok());
    rig.ask(Rig::lab, {Op::ZkEndSession, lockOf(w1)});
    QCOMPARE(rig.awaitNotices(2), (QStringList{"1: lost", "2: lock deleted"}));
    QCOMPARE(rig.ask(1, {Op::ZkCreate, lockOf(w1), 1}).status, Status::SessionExpired);
    rig.connectionOf(1).port().renewSession();
    QVERIFY(rig.ask(1, {Op::ZkCreate, lockOf(w1), 1}).ok());
  }

  void aSessionAndItsWatchOutliveADrop() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "zk-unordered", Server::ZooKeeper};
    rig.ask(1, {Op::ZkCreate, lockOf(w1), 1});
    rig.ask(2, {Op::ZkWatch, {Object::Lock}});
    rig.connectionOf(1).drop();
    rig.flush();
    rig.connectionOf(2).cut(true);
    rig.connectionOf(2).drop();
    QVERIFY(rig.ask(1, {Op::ZkDelete, lockOf(w1)}).ok());
    rig.connectionOf(2).cut(false);
    QCOMPARE(rig.awaitNotices(1), QStringList{"2: lock deleted"});
  }

  void aRowLockIsHeldToTheCommitAndAKillRollsBack() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "mysql-for-update", Server::MySql};
    QCOMPARE(rig.ask(1, {Op::SqlSelectForUpdate, lockOf(w1)}).value, 50);
    const auto& second = rig.send(2, {Op::SqlSelectForUpdate, lockOf(w2)});
    rig.ask(1, {Op::SqlUpdateUncommitted, lockOf(w1), 49});
    rig.pass(30ms);
    QVERIFY(!second && rig.ask(Rig::lab, {Op::SqlIsRowLocked, {Object::Lock}}).ok());
    rig.ask(1, {Op::SqlCommitSale, lockOf(w1), 49});
    QCOMPARE(rig.await(second).value, 49);

    rig.ask(2, {Op::SqlUpdateUncommitted, lockOf(w2), 48});
    rig.ask(Rig::lab, {Op::SqlKill, lockOf(w2)});
    QCOMPARE(rig.ask(3, {Op::SqlSelectForUpdate, lockOf(w3)}).value, 49);
    QCOMPARE(rig.ask(2, {Op::SqlCommitSale, lockOf(w2), 48}).status, Status::ConnectionLost);
    QCOMPARE(rig.ask(2, {Op::SqlCommitSale, lockOf(w2), 48}).status, Status::SessionExpired);
  }

  void aNamedLockGoesWithItsConnection() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "mysql-get-lock", Server::MySql};
    QVERIFY(rig.ask(1, {Op::SqlGetLock, lockOf(w1)}).ok());
    QCOMPARE(rig.ask(2, {Op::SqlReleaseLock, lockOf(w2)}).status, Status::Refused);
    const auto& second = rig.send(2, {Op::SqlGetLock, lockOf(w2)});
    rig.pass(30ms);
    QVERIFY(!second);
    rig.connectionOf(1).drop();
    QVERIFY(rig.await(second).ok());
  }

  void anExpiredRowIsInTheWayUntilItIsDeleted() {
    QFETCH_GLOBAL(bool, simulated);
    Rig rig{simulated, "mysql-table", Server::MySql};
    QVERIFY(rig.ask(1, {Op::SqlInsert, lockOf(w1), 20}).ok());
    rig.pass(40ms);
    QCOMPARE(rig.ask(2, {Op::SqlSelect, {Object::Lock}}).status, Status::Missing);
    QCOMPARE(rig.ask(2, {Op::SqlInsert, lockOf(w2)}).status, Status::Refused);
    QVERIFY(rig.ask(2, {Op::SqlDeleteExpired, lockOf(w2)}).ok());
    QVERIFY(rig.ask(2, {Op::SqlInsert, lockOf(w2)}).ok());
  }
};

QTEST_GUILESS_MAIN(ContractTest)
#include "contract_test.moc"
