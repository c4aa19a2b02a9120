#include "backends/sim/explore.h"

#include <QTest>

#include "core/recipes/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/command.h"
#include "tests/support/registry.h"
#include "tests/support/story.h"

using namespace locklab;
using namespace locklab::test;

namespace {

void ignoreProgress(double /*share*/) {}

void expectNothing(const Search& search) {
  const Exploration result = explore(search, ignoreProgress);
  QVERIFY2(!result.bug, result.bug ? toToml(result.bug->scenario).c_str() : "");
  QCOMPARE(result.runs, search.runs);
}

}  // namespace

class ExploreTest : public QObject {
  Q_OBJECT
 private slots:
  void aKnownFlawIsFoundShrunkAndShowsLive_data() {
    QTest::addColumn<QString>("property");
    QTest::addColumn<QString>("faults");
    QTest::newRow("none") << "stock" << "";
    QTest::newRow("redis-setnx-article") << "exclusion" << "";
    QTest::newRow("zk-article") << "progress" << "";
    QTest::newRow("redis-spin") << "progress" << "kill";
    QTest::newRow("redis-token") << "stock" << "pause";
    QTest::newRow("redis-watchdog") << "stock" << "pause";
    QTest::newRow("zk-ordered") << "stock" << "pause";
    QTest::newRow("zk-ordered-naive") << "progress" << "lose-reply";
  }
  void aKnownFlawIsFoundShrunkAndShowsLive() {
    QFETCH(QString, property);
    QFETCH(QString, faults);
    const Shell shell;
    shell.write("bare.toml", QByteArray{"recipe = '"} + QTest::currentDataTag() + "'");
    QStringList command{"explore", "bare.toml", "--find", property, "--json", "--out", "bug.toml"};
    if (!faults.isEmpty()) command << "--faults" << faults;
    const Finished found = shell.run(command);
    QCOMPARE(found.status, 1);
    QVERIFY(found.json()["margins"].toBool());
    const Scenario bug = scenarioOf(shell.read("bug.toml").toStdString());
    QVERIFY(bug.workerCount <= 3 && bug.faults.size() <= 2);
    QCOMPARE(verdictOn(parseProperty(property.toStdString()), playLive(bug).report.verdicts()),
             Verdict::Violated);
  }

  void nothingIsFoundAgainstASoundRecipe() {
    using enum FaultKind;
    for (const char* recipe : soundRecipes) {
      expectNothing(
          {.scenario = {.recipe = recipe}, .faults = {Kill, LoseRequest, LoseReply}, .runs = 600});
      const std::int32_t permits = recipeOf({.recipe = recipe}).has(RecipeInfo::HasPermits) ? 2 : 1;
      expectNothing({.scenario = {.recipe = recipe, .patience = 100ms, .permits = permits},
                     .faults = {Kill, LoseRequest, LoseReply},
                     .runs = 300});
      if (!recipeOf({.recipe = recipe}).has(RecipeInfo::Fences)) continue;
      // Readers that share a lock are not fenced.
      expectNothing({{.recipe = recipe, .fencing = true, .origins = {{"workers.mode", ""}}},
                     Property::Stock,
                     {Pause},
                     600});
    }
  }

  void aLeaseThatIsSetIsKept() {
    const Search search{
        scenarioOf("recipe = 'redis-token'\nlock.ttl = '3s'"), Property::Stock, {FaultKind::Pause}};
    const Scenario bug = explore(search, ignoreProgress).bug.value().scenario;
    QCOMPARE(bug.ttl, 3s);
    QCOMPARE(toToml(explore(search, ignoreProgress).bug.value().scenario), toToml(bug));
  }

  void aLeaseIsNotShortenedBelowTheWork() {
    expectNothing(
        {.scenario = scenarioOf("recipe = 'redis-token'\nworkers.work = '1.2s'"), .runs = 100});
  }

  void itCanBeCancelled() {
    const Search endless{.scenario = {.recipe = "zk-ordered"}, .runs = Search::mostRuns};
    QVERIFY_THROWS_EXCEPTION(
        std::out_of_range, explore(endless, [](double) { throw std::out_of_range{"cancelled"}; }));
  }

  void badInputIsNamed() {
    const Shell shell;
    shell.write("none.toml", "recipe = 'none'");
    for (const auto& [arguments, cause] :
         {std::pair{"explore none.toml --faults kil", "Did you mean \"kill\"?"},
          {"explore none.toml --faults expire", "expire has nothing to hit"},
          {"explore none.toml --find exclusion", "has no lock"},
          {"explore none.toml --runs 0", "--runs"},
          {"explore none.toml --out bug.png", "ends in .toml"},
          {"run none.toml --engine sim --redis redis://127.0.0.1:1",
           "the simulator uses no server"}}) {
      const Finished refused = shell.run(QString{arguments}.split(' '));
      QCOMPARE(refused.status, 2);
      QVERIFY2(refused.err.contains(cause), refused.err);
    }
  }
};

LOCKLAB_TEST(ExploreTest)
#include "explore_test.moc"
