#include <QTest>

#include "tests/support/command.h"
#include "tests/support/recorder.h"
#include "tests/support/registry.h"
#include "tests/support/story.h"

using namespace locklab;
using namespace locklab::test;

namespace {

std::vector<Event> eventsOf(const Played& run, Time before = Time::max()) {
  std::vector<Event> events;
  const History& history = run.record->history();
  for (std::size_t i = 0; i < history.size() && history[i].at < before; ++i)
    events.push_back(history[i]);
  return events;
}

Played playWith(std::vector<Fault> clicks, const Scenario& scenario) {
  Recorder audience;
  audience.clicks = std::move(clicks);
  return audience.simulate(scenario);
}

}  // namespace

class CasesSimTest : public QObject {
  Q_OBJECT
 private slots:
  void itEndsAsOnLiveServersAndTheSameEachTime_data() { addCaseRows(); }
  void itEndsAsOnLiveServersAndTheSameEachTime() {
    QFETCH(QString, name);
    const Shell shell;
    const QString scenario = testFile("cases/" + name + ".toml");
    const Finished run =
        shell.run({"run", scenario, "--engine", "sim", "--json", "--record", "run.locklab"});
    const Finished expected = execute(
        "/usr/bin/python3",
        {testFile("cli/expect.py"), scenario, shell.path(shell.write("report.json", run.out))});
    QVERIFY2(expected.status == 0, expected.out + run.err + run.out.left(1500));
    QCOMPARE(shell.run({"check", "run.locklab", "--json"}).out, run.out);
    QVERIFY(eventsOf(playWith({}, caseScenario(name))) ==
            eventsOf(playWith({}, caseScenario(name))));
  }

  void theSeedMovesTheLinksDelays() {
    Scenario scenario = scenarioOf("recipe = 'none'\nworkers = {count = 1, work = '0ms'}");
    const Duration first = playWith({}, scenario).report.elapsed;
    ++scenario.seed;
    QVERIFY(playWith({}, scenario).report.elapsed != first);
    // A read and a write, each there and back.
    QVERIFY(first >= 320us && first <= 480us);
  }

  void aNodeThatAnEarlierLifeNeverReportedExpires() {
    const Played run = playWith({}, scenarioOf(R"(recipe = "zk-unordered"
      workers = {count = 1}
      lock.session = "1s"
      fault = [{do = "kill", worker = 1, at = "1ms", for = "50ms"}]
      worker = [{id = 1, start = "950us"}])"));
    QCOMPARE(run.report.verdicts(), Verdicts{});
    QCOMPARE(run.report.requests.sold, 1);
    QCOMPARE(run.events(Kind::EntryRemoved).at(0).as<Removal>(), Removal::Expired);
  }

  void aForkKeepsThePastAndCanBeForkedAgain() {
    for (const char* recipe : soundRecipes) {
      const Scenario scenario{.recipe = recipe, .requests = 3, .ttl = 1s, .session = 1s};
      const Time first = 153'456'789ns;
      const Played trunk = playWith({}, scenario);
      const Played fork = playWith({{FaultKind::Kill, WorkerId::Holder, first}}, scenario);
      QVERIFY(eventsOf(fork, first) == eventsOf(trunk, first));
      QCOMPARE(fork.events(Kind::Died).at(0).at, first);

      std::vector<Fault> clicks = clicksToReplay(fork.record->history(), 1500ms);
      clicks.push_back({FaultKind::ExpiryOff, WorkerId::None, 1500ms});
      QVERIFY(eventsOf(playWith(clicks, scenario), 1500ms) == eventsOf(fork, 1500ms));
    }
  }
};

LOCKLAB_TEST(CasesSimTest)
#include "cases_sim_test.moc"
