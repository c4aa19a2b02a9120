#include <QApplication>
#include <QMessageBox>

#include "tests/support/registry.h"
#include "tests/support/story.h"
#include "tests/ui/bench.h"
#include "ui/style/theme.h"

using namespace locklab;
using namespace locklab::test;

class SimulatorTest : public QObject {
  Q_OBJECT
 private slots:
  void initTestCase() { ui::applyTheme(); }

  void timeStopsAndSteps() {
    const Bench bench{"recipe = 'zk-ordered'\nworkers = {count = 3, work = '3s'}"};
    bench.choose("engine", "Simulated");
    bench.click("run");
    SEES(bench, "mode", "SIM");
    SEES(bench, "server", "holds the lock");
    bench.click("play");
    QTest::qWait(200);
    const Time stopped = bench.playhead().end();
    QTest::qWait(200);
    QCOMPARE(bench.playhead().end(), stopped);

    // The next step is the end of the first hold, which has not yet been simulated.
    bench.click("stepForward");
    QTRY_VERIFY(bench.playhead().time() > 3s);
    QVERIFY(bench.playhead().time() < 3010ms);

    const auto eventsSoFar = [&] {
      return bench.record().history().countUntil(bench.playhead().time());
    };
    const std::size_t atTheStep = eventsSoFar();
    QTest::keyClick(&bench.timeline(), Qt::Key_Left, Qt::ShiftModifier);
    QVERIFY(eventsSoFar() < atTheStep && bench.playhead().time() > 3s);
    QTest::keyClick(&bench.timeline(), Qt::Key_Right, Qt::ShiftModifier);
    QCOMPARE(eventsSoFar(), atTheStep);
  }

  void aFaultInThePastForksTheRun() {
    const Bench bench{"recipe = 'redis-token'\nworkers.count = 2\nlock.ttl = '500ms'"};
    bench.choose("engine", "Simulated");
    bench.click("run");
    SEES(bench, "mode", "REPLAY");
    QVERIFY(!bench.shows("branches") && !bench.find("kill").isEnabled());
    bench.scrubTo(50ms);
    const Time forkedAt = bench.playhead().time();
    bench.click("kill");
    QTRY_VERIFY(bench.shows("branches"));
    SEES(bench, "mode", "REPLAY");
    QCOMPARE(bench.first(Kind::Died).at, forkedAt);
    QCOMPARE(bench.record().history().latest().tally.sold, 1);

    bench.choose("branches", "First branch");
    QCOMPARE(bench.record().history().latest().tally.sold, 2);
  }

  void aFaultThatNeverFiresIsAmongTheFindings() {
    const Bench bench{"recipe = 'redis-token'\nfault = [{do = 'kill', worker = 1, at = '1min'}]"};
    bench.choose("engine", "Simulated");
    bench.click("run");
    SEES(bench, "verdict", "never fired");
  }

  void aBugIsFoundAndRunLive() {
    const Bench bench{"recipe = 'redis-spin'"};
    bench.pick("bugMenu", "With crashes");
    QTRY_VERIFY_WITH_TIMEOUT(bench.shows("bug"), 60'000);
    QVERIFY(bench.find<QMessageBox>("bug").text().contains("died with the lock"));
    bench.click("runBugLive");
    SEES(bench, "verdict", "died with the lock");
    QVERIFY(!bench.record().isSimulated());
    QCOMPARE(bench.window.windowTitle(), "A violation of progress by redis-spin – LockLab");
  }
};

LOCKLAB_TEST(SimulatorTest)
#include "simulator_test.moc"
