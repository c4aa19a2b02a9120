#include <QTest>

#include "core/run/validate.h"
#include "tests/support/registry.h"
#include "tests/support/story.h"

using namespace locklab;
using namespace locklab::test;

namespace {

/// Worker 1 holds the lock while worker 2, whom the fault hits, and worker 3 come and wait.
Scenario queueOfThree(const QString& recipe, Duration lease, const Fault& fault) {
  Scenario scenario{.recipe = recipe.toStdString(),
                    .timeLimit = 20s,
                    .workerCount = 3,
                    .work = {},
                    .stagger = 80ms,
                    .ttl = lease,
                    .session = lease,
                    .faults = {fault}};
  scenario.exceptions.push_back({.id = w1, .work = DurationRange{240ms, 240ms}});
  // A hold must be long enough to be renewed.
  if (fault.before == Step::Renew)
    scenario.exceptions.push_back({.id = w2, .work = DurationRange{lease, lease}});
  return scenario;
}

bool isOfAWaiter(Step step) {
  return step == Step::Acquire || step == Step::Subscribe || step == Step::List ||
         step == Step::Watch || step == Step::Wait;
}

void addRows(std::initializer_list<FaultKind> kinds, bool ofWaiters) {
  QTest::addColumn<QString>("recipe");
  QTest::addColumn<Fault>("fault");
  for (const char* recipe : soundRecipes) {
    for (const Step step : recipeOf({.recipe = recipe}).steps) {
      for (const FaultKind kind : kinds) {
        const auto add = [&](const char* side, const Fault& fault) {
          const std::string name = std::string{recipe} + ", " + std::string{nameOf(kind)} + side +
                                   std::string{nameOf(step)};
          if (canApply(fault, {.recipe = recipe})) QTest::newRow(name.c_str()) << recipe << fault;
        };
        if (ofWaiters && !isOfAWaiter(step)) continue;
        // Before one step is much like after the last, so waiters are hit only where it differs.
        if (!ofWaiters || step == Step::Wait)
          add(" before ", {.kind = kind, .worker = w2, .before = step});
        if (ofWaiters) add(" after ", {.kind = kind, .worker = w2, .after = step});
      }
    }
  }
}

std::int64_t hits(const Played& run) {
  return std::ssize(run.events(Kind::FaultFired)) + std::ssize(run.events(Kind::FaultMissed));
}

}  // namespace

/// What every sound recipe owes, on real servers.
class SoundRecipesTest : public QObject {
  Q_OBJECT
 private slots:
  void aLostCallLeavesNoSecondHolderOrphanOrWait_data() {
    addRows({FaultKind::LoseRequest, FaultKind::LoseReply}, false);
  }
  void aLostCallLeavesNoSecondHolderOrphanOrWait() {
    QFETCH(QString, recipe);
    QFETCH(Fault, fault);
    // The lease outlasts the time limit, so a wait for it would leave progress unknown.
    const Played run =
        playLive(queueOfThree(recipe, fault.before == Step::Renew ? 900ms : 1min, fault));
    QCOMPARE(run.events(Kind::Disconnected).size(), 1U);
    QCOMPARE(run.report.verdicts().exclusion, Verdict::Ok);
    QCOMPARE(run.report.verdicts().progress, Verdict::Ok);
    QCOMPARE(run.report.lostUpdates, 0);
    QCOMPARE(run.state().grants, 3);
    QVERIFY(run.state().locks[0].entries.empty());
    for (const Event& removal : run.events(Kind::EntryRemoved))
      QCOMPARE(removal.as<Removal>(), Removal::Released);

    const int inDoubt = fault.before == Step::Write ? 1 : 0;
    QCOMPARE(run.report.requests, (Tally{.started = 3, .sold = 3 - inDoubt, .inDoubt = inDoubt}));
    QCOMPARE(run.report.stockFinal, inDoubt == 1 && fault.kind == FaultKind::LoseRequest ? 48 : 47);
  }

  void aKilledWaiterHoldsTheOthersUpForALeaseAtMost_data() { addRows({FaultKind::Kill}, true); }
  void aKilledWaiterHoldsTheOthersUpForALeaseAtMost() {
    QFETCH(QString, recipe);
    QFETCH(Fault, fault);
    const Played run = playLive(queueOfThree(recipe, 700ms, fault));
    QCOMPARE(hits(run), 1);
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QCOMPARE(run.report.requests, (Tally{.started = 3, .sold = 2}));
    QVERIFY(run.report.elapsed < 2s);
  }

  void aWaiterWhosePlaceHasGoneStartsAgain_data() {
    addRows({FaultKind::Expire, FaultKind::Pause}, true);
  }
  void aWaiterWhosePlaceHasGoneStartsAgain() {
    QFETCH(QString, recipe);
    QFETCH(Fault, fault);
    if (fault.kind == FaultKind::Pause) fault.lasts = 1s;
    const Played run = playLive(queueOfThree(recipe, 600ms, fault));
    QCOMPARE(hits(run), 1);
    QCOMPARE(run.report.requests, (Tally{.started = 3, .sold = 3}));
    QCOMPARE(run.report.verdicts().progress, Verdict::Ok);
    QCOMPARE(run.report.foreignReleases, 0);
    // A grant that was made while its place was valid stands, so only that may overlap another.
    const bool readLate =
        run.record->timeline().lane(w2).unbacked.summary(0s, Time::max()).highest == 1;
    QVERIFY(readLate || run.report.verdicts() == Verdicts{});
    QVERIFY(!readLate || recipeOf({.recipe = recipe.toStdString()}).has(RecipeInfo::WaitsInACall) ||
            recipe == "zk-handoff");
  }

  void aHolderThatLosesItsLeaseIsNotToldButCanBeFenced_data() {
    QTest::addColumn<QString>("recipe");
    QTest::addColumn<Server>("store");
    // Each recipe once and each store several times, with ZooKeeper's two-trip check on both kinds
    // of lock.
    int next = 0;
    for (const char* recipe : soundRecipes)
      QTest::newRow(recipe) << recipe << static_cast<Server>(next++ % 3);
  }
  void aHolderThatLosesItsLeaseIsNotToldButCanBeFenced() {
    QFETCH(QString, recipe);
    QFETCH(Server, store);
    for (const Step moment : {Step::Read, Step::Write}) {
      Scenario scenario = queueOfThree(
          recipe, 500ms, {.kind = FaultKind::Pause, .worker = w1, .before = moment, .lasts = 1s});
      scenario.store = store;
      scenario.fencing = recipeOf(scenario).has(RecipeInfo::Fences);
      const Report report = playLive(scenario).report;
      QCOMPARE(report.verdicts().exclusion, Verdict::Violated);
      QCOMPARE(report.requests.fenced, scenario.fencing ? 1 : 0);
      QCOMPARE(report.requests.sold, scenario.fencing ? 2 : 3);
      QCOMPARE(report.verdicts().stock,
               scenario.fencing || moment == Step::Read ? Verdict::Ok : Verdict::Violated);
    }
  }
};

LOCKLAB_TEST(SoundRecipesTest)
#include "sound_recipes_test.moc"
