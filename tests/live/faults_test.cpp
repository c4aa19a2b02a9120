#include <QTest>

#include "tests/support/processes.h"
#include "tests/support/recorder.h"
#include "tests/support/registry.h"
#include "tests/support/story.h"

using namespace locklab;
using namespace locklab::test;

namespace {

Played play(const QString& toml) {
  return playLive(scenarioOf(toml.toStdString()));
}

void addLocksInThreadsAndProcesses() {
  QTest::addColumn<QString>("head");
  for (const char* recipe : {"redis-token", "redis-watchdog", "redis-queue", "zk-unordered",
                             "zk-ordered", "mysql-table"}) {
    for (const int processes : {0, 2}) {
      QTest::addRow("%s, %d processes", recipe, processes)
          << QString{"recipe = '%1'\nworkers.count = 2\nworkers.processes = %2\n"}.arg(recipe).arg(
                 processes);
    }
  }
}

}  // namespace

/// Each fault by time, by step and by click, on real servers.
class FaultsTest : public QObject {
  Q_OBJECT
 private slots:
  void expireEndsTheLeaseAndTheHolderIsNotTold_data() { addLocksInThreadsAndProcesses(); }
  void expireEndsTheLeaseAndTheHolderIsNotTold() {
    QFETCH(QString, head);
    const Played run = play(
        head + R"(worker = [{id = 1, work = "600ms"}, {id = 2, start = "200ms", work = "900ms"}]
      fault = [{do = "expire", worker = 1, after = "read"}])");
    QCOMPARE(run.report.verdicts(), (Verdicts{Verdict::Violated, Verdict::Violated, Verdict::Ok}));
    QCOMPARE(run.report.requests.sold, 2);
    // Worker 1's release came while worker 2 held the lock, and left it alone.
    const auto removals = run.events(Kind::EntryRemoved);
    QCOMPARE(removals.size(), 2U);
    QCOMPARE(removals[0].as<Removal>(), Removal::ExpiredByFault);
    QVERIFY(removals[1].worker == w2 && removals[1].at > 1100ms);
  }

  void expireFreesADeadHoldersLockAtOnce_data() { addLocksInThreadsAndProcesses(); }
  void expireFreesADeadHoldersLockAtOnce() {
    QFETCH(QString, head);
    const Played run = play(head + R"(workers.stagger = "100ms"
      lock = {session = "30s", ttl = "2s"}
      fault = [{do = "kill", worker = 1, after = "read"}, {do = "expire", worker = 1, at = "400ms"}])");
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QVERIFY(run.report.workers[1].firstGrant > 400ms && run.report.workers[1].firstGrant < 3s);
  }

  void removeDeletesTheLockAndLeavesTheSession_data() { addLocksInThreadsAndProcesses(); }
  void removeDeletesTheLockAndLeavesTheSession() {
    QFETCH(QString, head);
    const Played run = play(head + R"(worker = [{id = 1, work = "900ms"}, {id = 2, start = "300ms"}]
      fault = [{do = "remove", worker = 1, after = "read"}])");
    QCOMPARE(run.events(Kind::EntryRemoved).at(0).as<Removal>(), Removal::RemovedByFault);
    QVERIFY(run.finding(FindingKind::TwoHolders)
                .startsWith("Worker 1 was not told when its lock was deleted by hand"));
    QVERIFY(run.events(Kind::SessionLost).empty());
  }

  void aKilledWorkerComesBackToItsUnfinishedRequests_data() { addLocksInThreadsAndProcesses(); }
  void aKilledWorkerComesBackToItsUnfinishedRequests() {
    QFETCH(QString, head);
    const Played run = play(head + R"(workers.requests = 3
      workers.work = "0ms"
      lock = {ttl = "500ms", session = "500ms"}
      fault = [{do = "kill", worker = 1, after = "read", nth = 2, for = "100ms"}])");
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QCOMPARE(run.report.requests, (Tally{.started = 7, .sold = 6}));
    QCOMPARE(run.report.workers[0].grants, 4);
    QCOMPARE(run.events(Kind::Died).size(), 1U);
  }

  void aHolderPausedForGoodWithNoExpiryIsStuck_data() { addLocksInThreadsAndProcesses(); }
  void aHolderPausedForGoodWithNoExpiryIsStuck() {
    QFETCH(QString, head);
    const Played run = play(head + R"(workers.stagger = "200ms"
      fault = [{do = "expiry-off", at = "0ms"}, {do = "pause", worker = 1, before = "write"}])");
    QCOMPARE(run.report.ending, Ending::Stuck);
    QVERIFY(run.finding(FindingKind::Stuck).startsWith("Worker 1 is paused for good"));
  }

  void aHandOverOnAnExpiredSessionIsNoServerError() {
    const Played run = play(R"(recipe = "zk-handoff"
      workers = {count = 2, stagger = "50ms"}
      lock.session = "600ms"
      worker = [{id = 1, work = "1500ms"}]
      fault = [{do = "expire", worker = 1, after = "read"}])");
    QCOMPARE(run.report.ending, Ending::Finished);
    QCOMPARE(run.report.requests.sold, 2);
  }

  void aSleeperThatIgnoresItsExpiredSessionIsStuck() {
    const Played run = play(R"(recipe = "zk-article"
      time_limit = "20s"
      workers = {count = 2, stagger = "100ms", work = "1500ms"}
      fault = [{do = "expire", worker = 2, at = "400ms"}])");
    QCOMPARE(run.report.ending, Ending::Stuck);
  }

  void aWorkerBlockedBehindItsEarlierLifeIsStuck() {
    const Played run = play(R"(recipe = "redis-queue"
      time_limit = "20s"
      workers = {count = 1, requests = 2}
      lock.expiry = false
      fault = [{do = "kill", worker = 1, after = "read", for = "50ms"}])");
    QCOMPARE(run.report.ending, Ending::Stuck);
  }

  void aPersistentNodeIsReleasedFromANewSession() {
    for (const char* recipe : {"zk-unordered", "zk-ordered"}) {
      const Played run = play(QString{R"(recipe = "%1"
        workers = {count = 2, stagger = "50ms"}
        lock.expiry = false
        fault = [{do = "expire", worker = 1, before = "release"}])"}
                                  .arg(recipe));
      QCOMPARE(run.report.verdicts(), Verdicts{});
      QCOMPARE(run.report.requests.sold, 2);
    }
  }

  void faultsAtTimeZeroComeBeforeEveryStep() {
    const Played run = play(R"(recipe = "redis-token"
      workers = {count = 3, processes = 3}
      fault = [{do = "kill", worker = 1, at = "0s"}, {do = "pause", worker = 2, at = "0s"},
               {do = "kill", worker = "holder", at = "0s"}])");
    QCOMPARE(run.report.requests, (Tally{.started = 1, .sold = 1}));
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QCOMPARE(run.events(Kind::FaultMissed).size(), 1U);
  }

  void aSaleStandsIfItsWorkerDiesAfterTheWrite() {
    const Report report = play(
                              "recipe = 'none'\nworkers.count = 1\nfault = [{do = 'kill', worker = "
                              "1, after = 'write'}]")
                              .report;
    QCOMPARE(report.requests, (Tally{.started = 1, .sold = 1}));
    QCOMPARE(report.stockFinal, 49);
  }

  void aPausedHolderStillWritesToAZooKeeperStore() {
    const Report report = play(R"(recipe = "zk-ordered"
      store = "zookeeper"
      stock = 1
      workers = {count = 2, stagger = "100ms"}
      lock.session = "400ms"
      fault = [{do = "pause", worker = 1, after = "read", for = "1200ms"}])")
                              .report;
    QCOMPARE(report.oversold, 1);
    QCOMPARE(report.stockFinal, 0);
  }

  void theTimeLimitLeavesProgressUnknown() {
    const Report report =
        play("recipe = 'redis-token'\ntime_limit = '200ms'\nworkers.work = '1min'").report;
    QCOMPARE(report.verdicts(), (Verdicts{Verdict::Ok, Verdict::Ok, Verdict::Unknown}));
    QCOMPARE(report.requests.unfinished(), 5);
  }

  void aClickPausesALoneProcessBySigstop() {
    Recorder audience;
    audience.interactive = true;
    bool stopped = false;
    audience.onEvent = [&](const Event& event, const State& state) {
      if (event.kind == Kind::Granted) audience.clicks = {{FaultKind::Pause, WorkerId::Holder}};
      if (event.kind != Kind::Paused) return;
      stopped = QTest::qWaitFor([&] { return processState(state[w1].pid) == 'T'; });
      audience.clicks = {{FaultKind::Resume, w1}};
    };
    const Played run = audience.play(
        lab_,
        scenarioOf("recipe = 'redis-token'\nworkers = {count = 1, processes = 1, work = '500ms'}"));
    QVERIFY(stopped);
    QCOMPARE(run.report.requests.sold, 1);
  }

  void aClickedFailoverLosesOnlyWhatCameAfterTheCut_data() {
    QTest::addColumn<std::optional<Kind>>("cutAt");
    QTest::addColumn<bool>("isLost");
    QTest::newRow("no cut") << std::optional<Kind>{} << false;
    QTest::newRow("after the grant") << std::optional{Kind::Granted} << false;
    QTest::newRow("before the request") << std::optional{Kind::Joined} << true;
  }
  void aClickedFailoverLosesOnlyWhatCameAfterTheCut() {
    QFETCH(std::optional<Kind>, cutAt);
    QFETCH(bool, isLost);
    Recorder audience;
    audience.interactive = true;
    audience.onEvent = [&](const Event& event, const State&) {
      if (event.kind == cutAt) audience.clicks.push_back({FaultKind::CutReplica});
      if (event.kind == Kind::Granted) audience.clicks.push_back({FaultKind::Failover});
    };
    const Played run = audience.play(lab_, scenarioOf(R"(recipe = "redis-token"
      worker = [{id = 1, start = "1s", work = "2s"}]
      workers.count = 1
      lock.ttl = "1min")"));
    QCOMPARE(run.events(Kind::FaultFired).size(), cutAt ? 2U : 1U);
    QCOMPARE(run.events(Kind::EntryRemoved).at(0).as<Removal>(),
             isLost ? Removal::ServerLostIt : Removal::Released);
  }

  void aKillFromOutsideLosesNoCall() {
    Recorder audience;
    audience.onEvent = [&](const Event& event, const State& state) {
      if (event.kind == Kind::Called && event.step == Step::Write && event.worker == w1)
        killProcess(state[w1].pid);
    };
    // Latency keeps the write, and the first call of its neighbour, open until the kill.
    const Played run = audience.play(lab_, scenarioOf(R"(recipe = "redis-token"
      workers = {count = 3, processes = 2, work = "0ms"}
      worker = [{id = 1, latency = "200ms"}, {id = 2, start = "1500ms"}, {id = 3, latency = "1min"}]
      lock.ttl = "1500ms")"));

    const auto deaths = run.events(Kind::Died);
    QCOMPARE(deaths.size(), 2U);
    QVERIFY(deaths[0].worker == w1 && deaths[1].worker == w3);
    QCOMPARE(deaths[0].as<Death>(), Death::FromOutside);
    const auto answers = run.events(Kind::Answered);
    QCOMPARE(answers.size(), run.events(Kind::Called).size());
    QCOMPARE(std::ranges::count(answers, Status::Unanswered, &Event::as<Status>), 2);
    QCOMPARE(run.report.requests, (Tally{.started = 3, .sold = 1, .inDoubt = 1}));
    QCOMPARE(run.report.verdicts().exclusion, Verdict::Ok);
  }

  void theSeedDecidesTheDrawnTimes() {
    const auto draws = [](int seed) {
      std::vector<std::int32_t> times;
      const QString toml =
          "recipe = 'none'\nseed = %1\nworkers = {count = 1, requests = 6, work = '1ms..20ms'}";
      for (const Event& work : play(toml.arg(seed)).events(Kind::WorkBegan))
        times.push_back(work.value);
      return times;
    };
    QCOMPARE(draws(1), draws(1));
    QVERIFY(draws(1) != draws(2));
  }

 private:
  LiveLab lab_;
};

LOCKLAB_TEST(FaultsTest)
#include "faults_test.moc"
