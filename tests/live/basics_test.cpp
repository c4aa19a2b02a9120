#include <QTest>

#include <set>

#include "tests/support/registry.h"
#include "tests/support/support.h"

using namespace locklab;
using namespace locklab::test;

namespace {

Played playCase(const QString& name) {
  return playLive(caseScenario(name));
}

bool secondWorkerGotInBetween(const Report& report, Time earliest, Time latest) {
  const auto granted = report.workers[1].firstGrant;
  if (granted > earliest && granted < latest) return true;
  qWarning("worker 2 was granted at %.3f s", toSeconds(granted.value_or(-1s)));
  return false;
}

}  // namespace

/// What the histories of the basic scenarios hold, on real servers.
class BasicsTest : public QObject {
  Q_OBJECT
 private slots:
  void noLockOversells() {
    const Played run = playCase("basic-no-lock");
    QCOMPARE(run.report.verdicts(), (Verdicts{Verdict::None, Verdict::Violated, Verdict::Ok}));
    QVERIFY(run.report.oversold > 0);
    QCOMPARE(run.report.lostUpdates, run.report.requests.sold - (50 - run.report.stockFinal));
    QVERIFY(run.finding(FindingKind::LostUpdate).contains("no lock kept them apart"));
  }

  void aBurstSellsExactlyTheStock_data() {
    QTest::addColumn<QString>("name");
    for (const char* name :
         {"basic-redis-token-burst", "basic-zk-ordered-burst", "basic-zk-unordered-burst"}) {
      QTest::newRow(name) << name;
    }
  }
  void aBurstSellsExactlyTheStock() {
    QFETCH(QString, name);
    const Played run = playCase(name);
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QCOMPARE(run.report.requests, (Tally{.started = 200, .sold = 50, .soldOut = 150}));
    QCOMPARE(run.report.stockFinal, 0);
    std::set<std::int32_t> processes;
    for (const WorkerReport& worker : run.report.workers) processes.insert(*worker.pid);
    QCOMPARE(processes.size(), 4U);

    // However the replies were read, the history has each entry come and go once, by release.
    QCOMPARE(run.events(Kind::EntryCreated).size(), 200U);
    const auto removals = run.events(Kind::EntryRemoved);
    QCOMPARE(removals.size(), 200U);
    for (const Event& removal : removals) QCOMPARE(removal.as<Removal>(), Removal::Released);
    QCOMPARE(run.report.foreignReleases, 0);
  }

  void theTtlFreesADeadHoldersLock() {
    const Played run = playCase("basic-redis-holder-killed");
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QCOMPARE(run.report.requests, (Tally{.started = 2, .sold = 1}));
    QVERIFY(secondWorkerGotInBetween(run.report, 950ms, 1400ms));
    QCOMPARE(run.events(Kind::Died).at(0).as<Death>(), Death::Sigkill);
    QCOMPARE(run.events(Kind::EntryRemoved).at(0).as<Removal>(), Removal::Expired);
  }

  void withExpiryOffADeadHolderBlocksEveryone() {
    const Played run = playCase("basic-redis-expiry-off");
    QCOMPARE(run.report.verdicts().progress, Verdict::Violated);
    QCOMPARE(run.report.ending, Ending::Stuck);
    QCOMPARE(run.report.requests.sold, 0);
    QCOMPARE(run.finding(FindingKind::Stuck),
             "Worker 1 died with the lock, which has no expiry, so worker 2 will wait for ever.");
  }

  void expiryBackOnFreesTheLockOneTtlLater() {
    const Played run = playCase("basic-redis-expiry-back-on");
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QVERIFY(secondWorkerGotInBetween(run.report, 2950ms, 3400ms));
  }

  void aRequestIdDoesNotStopOverselling() {
    const Played run = playCase("basic-redis-work-outlasts-ttl");
    QCOMPARE(run.report.verdicts(), (Verdicts{Verdict::Violated, Verdict::Violated, Verdict::Ok}));
    QCOMPARE(run.report.oversold, 1);
    QCOMPARE(run.report.mostHolders, 2);
    QCOMPARE(run.report.foreignReleases, 0);
    QVERIFY(run.finding(FindingKind::TwoHolders)
                .startsWith("Worker 1 was still at work when its TTL ran out"));
  }

  void aPausedHolderOutlivesItsSession() {
    const Played run = playCase("basic-zk-paused-holder");
    QCOMPARE(run.report.verdicts(), (Verdicts{Verdict::Violated, Verdict::Violated, Verdict::Ok}));
    QCOMPARE(run.report.requests.sold, 2);
    QCOMPARE(run.report.foreignReleases, 0);
    QVERIFY(
        run.finding(FindingKind::TwoHolders).startsWith("Worker 1 was paused past its session"));
  }

  void aPersistentNodeOutlivesItsOwner() {
    const Played run = playCase("basic-zk-persistent-node");
    QCOMPARE(run.report.verdicts().progress, Verdict::Violated);
    QCOMPARE(run.report.requests.sold, 0);
  }

  void aKilledThreadsNodeStaysUntilItsSessionExpires() {
    const Played run = playCase("basic-zk-thread-killed");
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QVERIFY(secondWorkerGotInBetween(run.report, 800ms, 1600ms));
    QCOMPARE(run.events(Kind::Died).at(0).as<Death>(), Death::SocketsCut);
    QCOMPARE(run.events(Kind::EntryRemoved).at(0).as<Removal>(), Removal::Expired);
  }

  void theOrderedLockWakesOneAndServesAllInTurn() {
    const Report report = playCase("basic-zk-ordered-far-worker").report;
    QCOMPARE(report.verdicts(), Verdicts{});
    QVERIFY(report.wakeUpsPerRelease > 0.8 && report.wakeUpsPerRelease <= 1.05);
    QCOMPARE(report.overtakenShare, 0.0);
    // How many rounds fit in the run depends on the machine, but the far worker is in each.
    const auto [fewest, most] = std::ranges::minmax(report.workers, {}, &WorkerReport::grants);
    QVERIFY2(report.workers[2].grants >= std::max<std::int64_t>(1, most.grants - 1),
             qPrintable(QString{"from %1 to %2 grants"}.arg(fewest.grants).arg(most.grants)));
  }

  void theUnorderedLockWakesAllAndTheFarWorkerLoses() {
    const Played run = playCase("basic-zk-unordered-far-worker");
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QVERIFY(run.report.wakeUpsPerRelease > 5);
    QVERIFY(run.report.overtakenShare > 0.4);
    QVERIFY(run.report.workers[2].grants <= 2);
    QVERIFY(run.report.workers[2].longestWait > 1s);
    QVERIFY(!run.finding(FindingKind::Starved).isEmpty());
  }

  void aReleaseJustBeforeTheWatchIsNotMissed() {
    const Report report = playCase("zk-unordered-early-release").report;
    QCOMPARE(report.verdicts(), Verdicts{});
    QCOMPARE(report.requests.sold, 2);
  }
};

LOCKLAB_TEST(BasicsTest)
#include "basics_test.moc"
