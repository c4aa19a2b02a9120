#include <QRegularExpression>
#include <QTest>

#include <sstream>

#include "core/formats/export.h"
#include "core/recipes/catalogue.h"
#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "tests/support/recorder.h"
#include "tests/support/registry.h"
#include "tests/support/story.h"

using namespace locklab;
using namespace locklab::test;

namespace {

Played simulated(std::string_view toml) {
  return Recorder{}.simulate(scenarioOf(toml));
}

/// Counters for fencing and tickets may stay, but nothing that is a request's.
bool isCleared(const State& state) {
  const LockState& lock = state.locks.front();
  const auto isARequests = [](const Item& item) {
    return item.form == Form::SortedSetMember || item.form == Form::List;
  };
  return lock.entries.empty() && std::ranges::none_of(lock.data, isARequests);
}

QString exported(const Played& run, decltype(writeCsv) write) {
  std::ostringstream text;
  write(*run.record, {}, text, {});
  return QString::fromStdString(text.str());
}

}  // namespace

class TakesTest : public QObject {
  Q_OBJECT

 private slots:
  void aWaiterThatGivesUpLeavesNothingBehind_data() {
    QTest::addColumn<QString>("recipe");
    for (const char* recipe : soundRecipes) QTest::newRow(recipe) << recipe;
    for (const char* recipe : {"local-mutex", "mysql-get-lock", "mysql-for-update"})
      QTest::newRow(recipe) << recipe;
  }

  // Its deadline is swept across the holder's release, with each of its calls lost in turn.
  void aWaiterThatGivesUpLeavesNothingBehind() {
    QFETCH(QString, recipe);
    Scenario base{.recipe = recipe.toStdString(),
                  .workerCount = 3,
                  .work = {60ms, 60ms},
                  .stagger = 10ms,
                  .ttl = 1min,
                  .session = 1min};
    std::vector<std::vector<Fault>> losses{{}};
    for (const Step step : {Step::Acquire, Step::Wait, Step::Release}) {
      for (const FaultKind kind : {FaultKind::LoseRequest, FaultKind::LoseReply}) {
        for (const int nth : {1, 2}) {
          const Fault fault{.kind = kind, .worker = w2, .before = step, .nth = nth};
          if (canApply(fault, base) && std::ranges::contains(stepsOf(base), step))
            losses.push_back({fault});
        }
      }
    }
    std::int64_t gaveUp = 0;
    std::int64_t runs = 0;
    for (const std::vector<Fault>& faults : losses) {
      for (Duration patience = 44ms; patience < 60ms; patience += 900us, ++runs) {
        base.faults = faults;
        base.exceptions = {{.id = w2, .latency = 1ms, .patience = patience},
                           {.id = w3, .start = 70ms}};
        if (!faults.empty() && faults[0].nth == 1) base.exceptions.pop_back();
        const Played run = Recorder{}.simulate(base);
        QCOMPARE(run.report.verdicts().exclusion, Verdict::Ok);
        QVERIFY2(run.report.ending == Ending::Finished && run.report.elapsed < 1s &&
                     isCleared(run.state()),
                 toText(run.report).c_str());
        QCOMPARE(run.report.requests.served() + run.report.requests.gaveUp, 3);
        gaveUp += run.report.requests.gaveUp;
      }
    }
    QVERIFY(gaveUp > 0 && gaveUp < runs);
  }

  void aWatchThatWasLeftBehindIsNoHandOff() {
    // Worker 2 gives up behind worker 1, and is behind worker 3 when worker 1 hands off.
    const Played run = simulated(R"(recipe = "zk-handoff"
      workers = {count = 3, stagger = "100ms", work = "500ms"}
      worker = [{id = 2, patience = "300ms", requests = 2}])");
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QCOMPARE(run.report.requests.gaveUp, 2);
  }

  void aQueueHandsTheLockOnWithTheHeirsOwnTtl() {
    for (const char* recipe : {"redis-queue", "redis-semaphore"}) {
      const Played run = simulated(std::string{"recipe = '"} + recipe + R"('
        workers = {count = 3, stagger = "10ms"}
        worker = [{id = 2, ttl = "300ms"}]
        fault = [{do = "kill", worker = 2, after = "read"}])");
      QVERIFY(run.report.workers[2].firstGrant > 390ms && run.report.workers[2].firstGrant < 420ms);
    }
  }

  void aPermitThatMayStillComeFreeIsNoDeadlock() {
    const auto deadlocks = [](const char* second) {
      const Played run = simulated(std::string{R"(recipe = "zk-semaphore"
        lock.permits = 2
        workers = {count = 2, takes = ["a", "a"], gap = "50ms", work = "200ms"}
        worker = [{id = 2, takes = )"} +
                                   second + "}]");
      return std::ranges::count(run.report.findings, FindingKind::Deadlock, &Finding::kind);
    };
    QCOMPARE(deadlocks("['a']"), 0);
    QCOMPARE(deadlocks("['a', 'a']"), 1);
  }

  void eachExportTellsTheLocksApartOrRefuses() {
    const Played two = Recorder{}.simulate(caseScenario("deadlock-fixed-by-order"));
    QVERIFY(exported(two, writeCsv).contains(",holds account.b,account.b,write\r\n"));
    QCOMPARE(
        exported(two, writeTrace).count(QRegularExpression{R"("name":"hold".*"lock":"account:1")"}),
        2);
    for (const char* name : {"deadlock-fixed-by-order", "readers-share-zk", "semaphore-redis"})
      QVERIFY_THROWS_EXCEPTION(InputError,
                               exported(Recorder{}.simulate(caseScenario(name)), writeEdn));
    const QString reentered = exported(Recorder{}.simulate(caseScenario("re-entry")), writeEdn);
    QCOMPARE(reentered.count(":ok, :f :acquire"), 2);
    QCOMPARE(reentered.count(":ok, :f :release"), 2);
    QCOMPARE(exported(Recorder{}.simulate(caseScenario("give-up-zk-ordered")), writeEdn)
                 .count(":fail, :f :acquire"),
             1);
  }
};

LOCKLAB_TEST(TakesTest)
#include "takes_test.moc"
