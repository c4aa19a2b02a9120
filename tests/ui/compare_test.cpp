#include <QApplication>
#include <QSlider>

#include "tests/support/command.h"
#include "tests/support/registry.h"
#include "tests/ui/classroom.h"
#include "ui/style/theme.h"

using namespace locklab;
using namespace locklab::test;

namespace {

/// The text of the playhead's flag, such as "1.250 s".
QString playheadOf(const Bench& bench, const QString& recipe) {
  return QRegularExpression{R"(\|(\d+\.\d{3} s)\|)"}
      .match(bench.read("timeline " + recipe))
      .captured(1);
}

bool waitForResult(const Bench& bench) {
  return QTest::qWaitFor([&] { return bench.read("startCompare").contains("Compare"); }, 60'000);
}

}  // namespace

class CompareTest : public QObject {
  Q_OBJECT
 private slots:
  void initTestCase() { ui::applyTheme(); }

  void orderedAgainstUnorderedIsOneClick() {
    const Shell files;
    const Bench bench;
    bench.click("fairness");
    SEES(bench, "compareStatus", "Running zk-unordered");
    QVERIFY(waitForResult(bench));
    QVERIFY(bench.read("differences")
                .contains("of grants overtook an earlier request; with zk-ordered, 0%."));
    QVERIFY(bench.read("server zk-unordered").count("|woke, ") >= 5);
    QCOMPARE(bench.read("server zk-ordered").count("|fired|"), 1);
    QVERIFY(bench.read("Wake-ups a release").contains("|1.0|"));

    // One playhead serves both.
    const QString before = playheadOf(bench, "zk-ordered");
    QWidget& timeline = bench.find("timeline zk-unordered");
    QTest::mouseClick(&timeline, Qt::LeftButton, {}, {timeline.width() / 2, 10});
    QVERIFY(playheadOf(bench, "zk-ordered") != before);
    QCOMPARE(playheadOf(bench, "zk-ordered"), playheadOf(bench, "zk-unordered"));

    bench.pick("comparisonMenu", "Table of figures");
    bench.answerFileDialog(files.path("figures"));
    QTRY_VERIFY(files.read("figures.csv").contains("\nzk-ordered,1,ok,ok,ok,0.000000,"));

    // The slider runs it again.
    QTest::keyClick(&bench.find<QSlider>("latency"), Qt::Key_Home);
    QVERIFY(waitForResult(bench));
    QVERIFY(bench.read("compareStatus").contains("worker 3, latency 0ms"));
  }

  void itIsPresentedWithAClicker() {
    Bench bench;
    bench.choose("engine", "Simulated");
    bench.click("fairness");
    SEES(bench, "compareStatus", "worker 3, latency 7ms");
    QTRY_VERIFY(bench.shows("differences"));
    QVERIFY(bench.read("timeline zk-unordered").contains("|Worker 3 starved for 2"));
    QVERIFY(!bench.read("timeline zk-ordered").contains("starved"));

    bench.press(Qt::Key_F11);
    QVERIFY(bench.window.isFullScreen());
    bench.window.resize(1280, 720);
    QTRY_COMPARE(bench.find("compareSlide").size(), QSize(1280, 720));
    for (const char* point : {"Worker 3 starved", "Watches just fired", "Grants, by worker",
                              "Wake-ups a release", "Commands a request", "overtook an earlier"}) {
      SEES(bench, "compareSlide", point);
      QCOMPARE(flawOf(bench.find("compareSlide")), "");
      bench.press(Qt::Key_PageDown);
    }
    bench.press(Qt::Key_Escape);
    QVERIFY(!bench.window.isFullScreen() && bench.shows("differences"));
  }

  void cancelEndsItAndTheLabStillRuns() {
    const Bench bench;
    bench.click("run");
    SEES(bench, "server", "holds the lock");
    bench.click("fairness");
    QTRY_VERIFY(bench.shows("startCompare"));
    SEES(bench, "compareStatus", "Running zk-unordered");
    bench.click("startCompare");
    QVERIFY(waitForResult(bench));
    QVERIFY(!bench.find("exportComparison").isEnabled());
    bench.click("back");
    bench.click("run");
    SEES(bench, "mode", "LIVE");
  }

  void aSweepOfTheFormsScenario() {
    const Bench bench{"recipe = 'zk-unordered'\nworkers = {requests = 3, work = '10ms'}"};
    bench.click("compare");
    bench.pick("recipesMenu", "zk-ordered");
    bench.click("startCompare");
    QVERIFY(bench.read("notice").contains("Recipes: expected two or more"));
    bench.pick("recipesMenu", "zk-ordered");
    bench.choose("rounds", "3 rounds");
    bench.choose("sweepKey", "workers.count");
    bench.type("sweepValues", "2, 12");
    bench.click("startCompare");
    QVERIFY(waitForResult(bench));
    QVERIFY2(bench.read("differences")
                 .contains("From workers.count = 2 to 12, wake-ups a release went from"),
             qPrintable(bench.read("differences")));
    QVERIFY(bench.read("Wake-ups a release").contains("|12|"));

    bench.choose("point", "workers.count = 2");
    QVERIFY(bench.read("timeline zk-ordered").contains("|Worker 2|"));
    QVERIFY(!bench.read("timeline zk-ordered").contains("|Worker 3|"));
  }
};

LOCKLAB_TEST(CompareTest)
#include "compare_test.moc"
