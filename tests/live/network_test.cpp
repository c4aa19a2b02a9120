#include <QTest>

#include "tests/support/registry.h"
#include "tests/support/story.h"

using namespace locklab;
using namespace locklab::test;

namespace {

/// Worker 1 takes the lock and works for half a second; worker 2 comes meanwhile.
Played playPair(const char* recipe, const char* more) {
  return playLive(scenarioOf(QString{R"(recipe = "%1"
    time_limit = "30s"
    workers.count = 2
    worker = [{id = 1, work = "500ms"}, {id = 2, start = "150ms"}]
    %2)"}
                                 .arg(recipe, more)
                                 .toStdString()));
}

}  // namespace

/// Faults of links, processes and servers, on real servers.
class NetworkTest : public QObject {
  Q_OBJECT
 private slots:
  void aHolderCutOffFromZooKeeperLosesItsSessionAndWritesOn() {
    const Played run = playPair("zk-ordered", R"(lock.session = "250ms"
      fault = [{do = "partition", worker = 1, after = "read", from = ["zookeeper"], for = "1s"}])");
    QVERIFY(run.finding(FindingKind::TwoHolders)
                .startsWith("Worker 1 was cut off until its lease ran out"));
    QCOMPARE(run.report.requests.sold, 2);
    QCOMPARE(run.report.verdicts().progress, Verdict::Ok);
    QVERIFY(std::ranges::count(run.events(Kind::Answered), Status::ConnectionLost,
                               &Event::as<Status>) > 0);
  }

  void callsWaitForAPartitionToHeal() {
    for (const char* recipe : {"redis-token", "mysql-for-update", "zk-ordered"}) {
      const Played run = playPair(
          recipe, R"(fault = [{do = "partition", worker = 1, before = "write", for = "300ms"}])");
      QCOMPARE(run.report.verdicts(), Verdicts{});
      QCOMPARE(run.report.requests.sold, 2);
      QVERIFY(run.report.workers[1].firstGrant > 800ms);
    }
  }

  void aHolderCutOffForGoodKeepsALockThatOnlyAGoodbyeEnds() {
    for (const char* recipe : {"mysql-for-update", "mysql-get-lock"}) {
      const Played run =
          playPair(recipe, R"(fault = [{do = "partition", worker = 1, at = "50ms"}])");
      QCOMPARE(run.report.verdicts(), (Verdicts{Verdict::Ok, Verdict::Ok, Verdict::Violated}));
      QVERIFY(run.finding(FindingKind::Stuck).startsWith("Worker 1 is cut off for good"));
    }
  }

  void aDeathBehindAPartitionIsHeardWhenItHeals_data() {
    QTest::addColumn<QString>("processes");
    QTest::newRow("threads") << "";
    QTest::newRow("processes") << "workers.processes = 2\n";
  }
  void aDeathBehindAPartitionIsHeardWhenItHeals() {
    QFETCH(QString, processes);
    const Played run =
        playLive(scenarioOf(("recipe = 'mysql-get-lock'\nworkers.count = 2\n" + processes + R"(
      worker = [{id = 1, work = "5s"}, {id = 2, start = "150ms"}]
      fault = [{do = "partition", worker = 1, at = "300ms", for = "1s"},
               {do = "kill", worker = 1, at = "500ms"}])")
                                .toStdString()));
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QCOMPARE(run.report.requests.sold, 1);
    QVERIFY(run.report.workers[1].firstGrant >= 1300ms);
  }

  void aPausedHolderOfAnyEndlessLockIsStuck() {
    for (const char* recipe : {"local-mutex", "mysql-for-update", "redlock"}) {
      const Played run = playPair(
          recipe, "lock.expiry = false\nfault = [{do = 'pause', worker = 1, after = 'read'}]");
      QCOMPARE(run.report.verdicts(), (Verdicts{Verdict::Ok, Verdict::Ok, Verdict::Violated}));
      QVERIFY(run.finding(FindingKind::Stuck).startsWith("Worker 1 is paused for good"));
    }
  }

  void expiryBackOnWakesThoseWhoSleptWithNoDeadline() {
    for (const char* recipe :
         {"redis-watchdog", "redis-queue", "redis-getset", "redlock", "mysql-table"}) {
      const Played run = playPair(recipe, R"(lock = {expiry = false, ttl = "300ms"}
        fault = [{do = "kill", worker = 1, after = "read"}, {do = "expiry-on", at = "400ms"}])");
      QCOMPARE(run.report.verdicts(), Verdicts{});
      QVERIFY2(run.report.workers[1].firstGrant > 690ms, recipe);
    }
  }

  void aSessionSurvivesADisconnectAndMySqlLocksDoNot() {
    const char* disconnect = R"(fault = [{do = "disconnect", worker = 1, at = "250ms"}])";
    QCOMPARE(playPair("zk-ordered", disconnect).report.verdicts(), Verdicts{});
    const Played named = playPair("mysql-get-lock", disconnect);
    QCOMPARE(named.report.verdicts().stock, Verdict::Violated);
    QVERIFY(named.finding(FindingKind::TwoHolders)
                .startsWith("Worker 1's lock went with its connection"));

    // Its transaction went too, so it starts over and no sale is lost.
    const Played row = playPair("mysql-for-update", disconnect);
    QCOMPARE(row.report.verdicts(), (Verdicts{Verdict::Violated, Verdict::Ok, Verdict::Ok}));
    QCOMPARE(row.report.requests, (Tally{.started = 2, .sold = 2}));
    QCOMPARE(row.report.stockFinal, 48);
  }

  void aSubscriberThatIsDisconnectedStillHearsTheRelease() {
    const Report report =
        playPair("redis-watchdog", R"(fault = [{do = "disconnect", worker = 2, at = "300ms"}])")
            .report;
    QVERIFY(report.workers[1].firstGrant < 3s);
  }

  void aLostCommitIsInDoubt() {
    const Report report =
        playPair("mysql-for-update",
                 R"(fault = [{do = "lose-reply", worker = 1, before = "release"}])")
            .report;
    QCOMPARE(report.requests, (Tally{.started = 2, .sold = 1, .inDoubt = 1}));
    QCOMPARE(report.verdicts(), Verdicts{});
    QCOMPARE(report.stockFinal, 48);
  }

  void expireKillsAMySqlConnection() {
    const Played run =
        playPair("mysql-get-lock", R"(fault = [{do = "expire", worker = "holder", at = "250ms"}])");
    QVERIFY(run.finding(FindingKind::TwoHolders)
                .startsWith("Worker 1 was not told when a fault ended its lease"));
  }

  void aDelayAddsLatencyForAWhile() {
    const Played run =
        playPair("redis-token",
                 R"(fault = [{do = "delay", worker = 1, at = "0s", by = "50ms", for = "300ms"}])");
    QVERIFY(run.report.workers[0].firstGrant >= 100ms);
    const auto changes = run.events(Kind::Delayed);
    QCOMPARE(changes.size(), 2U);
    QVERIFY(changes[0].value == 50'000 && changes[1].value == 0);
  }

  void killProcessTakesAllItsWorkers() {
    const Played run = playPair("mysql-for-update", R"(workers.processes = 1
      fault = [{do = "kill-process", worker = 1, at = "300ms", for = "50ms"}])");
    QCOMPARE(run.events(Kind::Died).size(), 2U);
    QCOMPARE(run.report.requests, (Tally{.started = 4, .sold = 2}));
    QCOMPARE(run.report.verdicts(), Verdicts{});
  }

  void zooKeeperAndMySqlKeepTheirLocksThroughARestart() {
    const Played znode = playPair("zk-ordered", R"(store = "zookeeper"
      lock.session = "20s"
      fault = [{do = "restart-server", server = "zookeeper", at = "250ms"}])");
    const Played row = playPair(
        "mysql-table", R"(fault = [{do = "restart-server", server = "mysql", at = "250ms"}])");
    for (const Played* run : {&znode, &row}) {
      QCOMPARE(run->report.verdicts(), Verdicts{});
      QCOMPARE(run->report.stockFinal, 48);
    }
  }

  void aReplicaThatFollowsKeepsTheLockThroughAFailover() {
    const Played run =
        playPair("redis-token",
                 R"(fault = [{do = "failover", at = "250ms"}, {do = "failover", at = "300ms"}])");
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QCOMPARE(run.events(Kind::FaultMissed).size(), 1U);
  }

  void afterARestartRightfulHoldersAreFencedUntilTheNumbersCatchUp() {
    const Report report = playLive(scenarioOf(R"(recipe = "redis-token"
      workers = {count = 1, requests = 7, work = "0ms"}
      lock.fencing = true
      fault = [{do = "restart-server", server = "redis", worker = 1, after = "release", nth = 3}])"))
                              .report;
    QCOMPARE(report.requests, (Tally{.started = 7, .sold = 5, .fenced = 2}));
  }

  void aSlowSpinnerDeletesItsSuccessorsLock() {
    const Played run = playLive(scenarioOf(R"(recipe = "redis-spin"
      workers = {count = 3, stagger = "100ms", work = "600ms"}
      lock.ttl = "400ms")"));
    QVERIFY(run.report.foreignReleases >= 1);
    QVERIFY(run.finding(FindingKind::ForeignRelease).startsWith("Worker 1 removed worker"));
  }

  void theTutorialsZnodeLockKeepsItsOtherTwoDefects() {
    const Played ownNode =
        playPair("zk-article", R"(fault = [{do = "lose-reply", worker = 1, before = "acquire"}])");
    QVERIFY(ownNode.finding(FindingKind::Stuck).contains("an orphan that it made itself"));
    const Played blind = playLive(scenarioOf(R"(recipe = "zk-article"
      workers = {count = 2, stagger = "150ms", work = "500ms"}
      fault = [{do = "expire", worker = 1, after = "read"}])"));
    QCOMPARE(blind.report.foreignReleases, 1);
  }
};

LOCKLAB_TEST(NetworkTest)
#include "network_test.moc"
