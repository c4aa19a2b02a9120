#include <fmt/core.h>

#include <QTest>

#include "tests/support/recorder.h"
#include "tests/support/registry.h"
#include "tests/ui/bench.h"
#include "ui/messages/message_rows.h"
#include "ui/server/tree_painter.h"
#include "ui/style/theme.h"

using namespace locklab;
using namespace locklab::test;
using Row = ui::MessageRow;

namespace {

ui::Document simulated(const Scenario& scenario) {
  const Played run = Recorder{}.simulate(scenario);
  ui::Document document{run.record->header()};
  for (std::size_t i = 0; i < run.record->history().size(); ++i)
    document.append(run.record->history()[i]);
  return document;
}

std::vector<Row> rowsOf(const ui::Document& run, Time until = 1h) {
  return ui::messagesUntil(run, ui::castAt(run, until), until, 1000);
}

void playToTheEnd(const Bench& bench) {
  bench.choose("engine", "Simulated");
  bench.click("run");
  SEES(bench, "mode", "REPLAY");
}

void clickRow(const Bench& bench, int row, int x = 120) {
  QTest::mouseClick(&bench.find("tree"), Qt::LeftButton, {},
                    {x, qRound((row + 0.5) * ui::TreePainter::rowHeight)});
}

}  // namespace

/// The sequence diagram, and the tree of the server's names.
class ServerViewsTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { ui::applyTheme(); }

  void refusedPollsFoldIntoTheirCountSoFar() {
    const ui::Document run = simulated(caseScenario("basic-redis-work-outlasts-ttl"));
    for (const Time until : {300ms, 400ms, 900ms}) {
      std::int64_t tries = 0;
      for (std::size_t i = 0; i < run.history().countUntil(until); ++i)
        tries += run.history()[i].kind == Kind::Slept ? 1 : 0;
      std::int64_t folded = 0;
      for (const Row& row : rowsOf(run, until)) folded += row.polls;
      QCOMPARE(folded, tries - 1);
      QVERIFY(rowsOf(run, until).size() < 30);
    }
  }

  void onlyWhatAFaultLostIsCrossedOut() {
    for (const auto& [fault, type] :
         {std::pair{"lose-request", Row::Type::Request}, {"lose-reply", Row::Type::Reply}}) {
      std::vector<Row> rows = rowsOf(simulated(scenarioOf(fmt::format(
          "recipe = 'redis-token'\nfault = [{{do = '{}', worker = 1, before = 'release'}}]",
          fault))));
      std::erase_if(rows, [](const Row& row) { return !row.isLost; });
      QCOMPARE(rows.size(), 1U);
      QVERIFY(rows[0].type == type && rows[0].event.step == Step::Release);
    }
  }

  void aRequestBehindAPartitionDoesNotArrive() {
    std::set<Server> held;
    for (const Row& row : rowsOf(simulated(caseScenario("redlock-node-forgets")), 1s)) {
      if (row.isHeld) held.insert(row.event.server);
    }
    QCOMPARE(held, (std::set{Server::Redis4, Server::Redis5}));
  }

  void ofManyWorkersThoseOfTheFindingAreShown() {
    const ui::Document run = simulated(scenarioOf(R"(recipe = "zk-ordered"
        workers = {count = 30, stagger = "10ms"}
        fault = [{do = "remove", worker = 20, after = "read"}])"));
    QCOMPARE(ui::castAt(run, 1h), (std::vector{WorkerId{20}, WorkerId{21}}));
  }

  void theDiagramEndsAtThePlayheadAndAClickMovesThat() {
    const Bench bench{"recipe = 'redis-token'\nworkers.count = 1"};
    playToTheEnd(bench);
    bench.scrubTo(50ms);
    bench.press(Qt::Key_M);
    SEES(bench, "messages", "|SET lock w1-1 NX PX 10000|OK|");
    QVERIFY(!bench.read("messages").contains("SET stock"));
    QTest::mouseClick(&bench.find("messages"), Qt::LeftButton, {}, {200, 38});
    QCOMPARE(bench.playhead().time(), bench.first(Kind::Called).at);
  }

  void theTreeHasEveryKeyAndFolds() {
    const Bench bench{"recipe = 'redis-queue'\nworkers.count = 3"};
    playToTheEnd(bench);
    bench.scrubTo(50ms);
    bench.click("treeTab");
    for (const char* name : {"|stock|= 50|", "|lock|= w", "|lock:fence|= 1|", "|lock:tickets|= 3|"})
      SEES(bench, "tree", name);
    const std::vector rows = ui::treeAt(bench.window.lab().stage().scene());
    const auto queue = std::ranges::find(rows, "lock:queue", &ui::TreeRow::name);
    QCOMPARE(queue->children, 2U);
    clickRow(bench, static_cast<int>(queue - rows.begin()), 26);
    SEES(bench, "tree", "|lock:queue|2 below|");
    QVERIFY(!bench.find("deleteEntry").isEnabled());
  }

  void aZnodeShowsItsDetailsAndDeletingItForksTheRun() {
    const Bench bench{"recipe = 'zk-ordered'\nworkers = {count = 2, stagger = '10ms'}"};
    playToTheEnd(bench);
    bench.scrubTo(50ms);
    bench.click("treeTab");
    clickRow(bench, 2);
    SEES(bench, "tree",
         "|ephemeral znode|Data|w1-1|Owner|worker 1, request w1-1|Version|0|Lasts|session ");
    SEES(bench, "tree", "|Watchers|worker 2|");
    bench.press(Qt::Key_Delete);
    QTRY_VERIFY(bench.shows("branches"));
    SEES(bench, "verdict", "deleted by hand");
  }
};

LOCKLAB_TEST(ServerViewsTest)
#include "server_views_test.moc"
