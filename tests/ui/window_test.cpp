#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>

#include "core/run/validate.h"
#include "tests/support/command.h"
#include "tests/support/own_servers.h"
#include "tests/support/processes.h"
#include "tests/support/registry.h"
#include "tests/support/story.h"
#include "tests/ui/bench.h"
#include "ui/export/export_run.h"
#include "ui/style/theme.h"
#include "ui/timeline/tooltip.h"

using namespace locklab;
using namespace locklab::test;

namespace {

// Worker 1 holds the lock until the test does something about it.
constexpr auto slowFirstHolder = R"(
  stock = 9
  workers = {count = 3, processes = 3, stagger = "200ms", work = "500ms"}
  worker = [{id = 1, work = "1min"}]
  lock = {session = "2s", ttl = "1min"}
)";

}  // namespace

class WindowTest : public QObject {
  Q_OBJECT
 private slots:
  void initTestCase() { ui::applyTheme(); }

  void crowdedLanesAreNeverStale() {
    Bench bench;
    const Scenario crowd = scenarioOf(
        "recipe = 'redis-queue'\nstock = 9000\nworkers = {count = 60, requests = 60, work = "
        "'1ms'}");
    const QString path = bench.home.folder.filePath("crowd.locklab");
    ui::saveRecording(*bench.lab.simulateWhole(crowd), path);
    bench.window.lab().open(path);
    SEES(bench, "mode", "REPLAY");
    ui::Viewport& viewport = bench.window.lab().viewport();
    ui::Stage stage{bench.window.lab().stage().playhead()};
    stage.show(bench.window.lab().stage().sharedRecord());
    const auto looksLikeANewView = [&] {
      ui::TimelineView fresh{stage, viewport};
      fresh.resize(bench.timeline().size());
      const QRect lanes = fresh.currentLayout().lanes.toRect();
      return bench.timeline().grab(lanes).toImage() == fresh.grab(lanes).toImage();
    };
    viewport.fitAll();
    QVERIFY(looksLikeANewView());
    bench.scrubTo(1s);
    QVERIFY(looksLikeANewView());
    viewport.zoom(0.8, 0s);
    QVERIFY(looksLikeANewView());
    viewport.panTo(100ms);
    QVERIFY(looksLikeANewView());
  }

  void theFirstScreenRunsUntilStop() {
    const Bench bench;
    SEES(bench, "verdict", "Press Run");
    QVERIFY(!bench.find("kill").isEnabled());
    QVERIFY(childrenOf(QCoreApplication::applicationPid()).isEmpty());
    bench.click("run");
    SEES(bench, "stockFigures", "|500|had|1|sold|499|left|");
    SEES(bench, "status", "session timeout granted: 4 s");
    SEES(bench, "mode", "LIVE");
    bench.click("run");
    SEES(bench, "mode", "REPLAY");
    SEES(bench, "verdict", "The run was stopped");
    QVERIFY(!bench.find("findingsTab").property("alarmed").toBool());

    // The servers are kept, and the next run starts clean on them.
    const QList<qint64> servers = childrenOf(QCoreApplication::applicationPid());
    QCOMPARE(servers.size(), 2);
    bench.click("run");
    SEES(bench, "stockFigures", "|500|had|0|sold|500|left|");
    QVERIFY(std::ranges::none_of(servers, isGone));
  }

  void aKilledHoldersZnodeLingersExpiresAndFiresTheWatch() {
    const Bench bench{std::string{"recipe = 'zk-ordered'"} + slowFirstHolder};
    bench.click("run");
    SEES(bench, "server", "|watches w2-1-0001|");
    QVERIFY(bench.read("server").contains("|1|w1-1-0000|ephemeral|holds the lock|"));

    bench.click("kill");
    SEES(bench, "server", "|w1-1-0000|ephemeral|its worker is dead|");
    SEES(bench, "mode", "REPLAY");
    SEES(bench, "stockFigures", "|9|had|2|sold|7|left|");
    SEES(bench, "timeline", "dead · session expired at");
    QVERIFY(bench.read("verdict").contains("Sold 2 of 9, none lost"));
    const Time died = bench.first(Kind::Died).at;
    const Time fired = bench.first(Kind::WatchFired).at;
    QVERIFY(fired - died > 1s);

    bench.scrubTo(fired + 150ms);
    QVERIFY(bench.read("server").contains("|w1-1-0000|ephemeral|expired at"));
    QVERIFY(bench.read("server").contains("|w2-1-0001|ephemeral|holds the lock|"));
    QVERIFY(bench.read("server").contains("|fired|"));

    bench.scrubTo((died + fired) / 2);
    QVERIFY(bench.read("server").contains("its worker is dead"));
    QVERIFY(!bench.read("server").contains("fired"));
    QCOMPARE(bench.read("stockFigures"), "|9|had|0|sold|9|left|");
    QVERIFY(ui::describeLaneAt(bench.record(), w2, bench.playhead().time(), fired)
                .contains("worker 1, which is dead"));

    // The lane shows the hold in the worker's colour, and the strip shows the lock outliving it.
    const QImage picture = bench.timeline().grab().toImage();
    const QPoint holding = bench.pointAt(died / 3, w1);
    const QPoint lingering{bench.pointAt(died + 100ms, w1).x(),
                           qRound(bench.timeline().currentLayout().ownerStrip.top()) + 2};
    QCOMPARE(picture.pixelColor(holding - QPoint{0, 11}), ui::colourOf(w1));
    QCOMPARE(picture.pixelColor(lingering), ui::colourOf(w1));
  }

  void expiryOffMakesItStuckAndOnFreesIt() {
    const Bench bench{std::string{"recipe = 'redis-token'"} + slowFirstHolder};
    bench.type("lock.ttl", "3s");
    bench.click("run");
    SEES(bench, "server", "|lock = w1-1|key|holds the lock|TTL ");
    bench.click("expiry");
    SEES(bench, "server", "never expires");
    SEES(bench, "expiry", "Expiry: off");

    // A click on a fault brings a playhead that is behind back to the present.
    bench.scrubTo(0s);
    SEES(bench, "status", "playback is behind the live run");
    bench.click("kill");
    QVERIFY(bench.playhead().isFollowing());
    SEES(bench, "verdict", "Sold 0 of 9, then stuck");
    const Time stuck = bench.playhead().time();

    bench.click("expiry");
    SEES(bench, "mode", "REPLAY");
    QVERIFY(bench.read("verdict").contains("Sold 2 of 9, none lost"));
    QVERIFY(bench.read("timeline").contains("|expiry on|"));
    bench.scrubTo(stuck - 25ms);
    QVERIFY(bench.read("verdict").contains("then stuck"));
    QVERIFY(bench.read("server").contains("|its worker is dead|never expires|"));
  }

  void aLanesMenuPausesAndAFindingMovesThePlayhead() {
    const Bench bench{R"(recipe = "redis-token"
      stock = 1
      workers = {count = 2, stagger = "200ms"}
      worker = [{id = 1, work = "2s"}])"};
    bench.click("run");
    SEES(bench, "log", "GET stock → 1");
    const QPoint lane = bench.pointAt(100ms, w1);
    QContextMenuEvent rightClick{QContextMenuEvent::Mouse, lane,
                                 bench.timeline().mapToGlobal(lane)};
    QApplication::sendEvent(&bench.timeline(), &rightClick);
    auto& menu = bench.find<QMenu>("laneMenu");
    QCOMPARE(menu.actions().at(1)->text(), "Pause worker 1");
    User::pick(menu, menu.actions().at(1));
    SEES(bench, "server", "its worker is paused");

    bench.click("expire");
    SEES(bench, "stockFigures", "|1|sold|0|left|");
    bench.click("resume");
    SEES(bench, "verdict", "Sold 2, had 1: oversold by 1");
    SEES(bench, "mode", "REPLAY");
    SEES(bench, "log", "lost update");

    QTRY_VERIFY(bench.find("findingsTab").property("alarmed").toBool());
    bench.click("findingsTab");
    auto& findings = bench.find<QListWidget>("findings");
    QTest::mouseClick(findings.viewport(), Qt::LeftButton, {},
                      findings.visualItemRect(findings.item(0)).center());
    QCOMPARE(bench.playhead().time(), bench.record().analysis().findingsAt(Time::max()).at(0).at);
    QVERIFY(bench.read("verdict").contains("Two workers held the lock at once"));
  }

  void playbackStepsPlaysAndZooms() {
    const Bench bench{"recipe = 'redis-token'\nworkers = {count = 2, stagger = '50ms'}"};
    bench.click("run");
    SEES(bench, "mode", "REPLAY");
    QTest::keyClick(&bench.timeline(), Qt::Key_Home);
    for (int step = 0; step < 3; ++step) bench.click("stepForward");
    QCOMPARE(bench.playhead().time(), bench.first(Kind::Granted).at);
    QTest::keyClick(&bench.timeline(), Qt::Key_Left);
    QCOMPARE(bench.playhead().time(), bench.first(Kind::EntryCreated).at);

    bench.choose("speed", "0.5×");
    QCOMPARE(bench.playhead().speed(), 0.5);
    bench.click("play");
    QTRY_COMPARE(bench.playhead().time(), bench.playhead().end());
    QVERIFY(!bench.playhead().isMoving());

    const QPointF under = bench.pointAt(100ms, w1);
    const ui::TimeAxis before = bench.timeline().currentLayout().axis;
    QWheelEvent wheel{under, under, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false};
    QApplication::sendEvent(&bench.timeline(), &wheel);
    const ui::TimeAxis after = bench.timeline().currentLayout().axis;
    QVERIFY(after.span.length < before.span.length * 0.6);
    QVERIFY(std::chrono::abs(after.timeAt(under.x()) - before.timeAt(under.x())) < 1us);

    QVERIFY(bench.read("log").contains("SET stock 48"));
    bench.choose("logWorker", "Worker 1");
    QVERIFY(bench.read("log").contains("SET stock 49") &&
            !bench.read("log").contains("SET stock 48"));
  }

  void theFormExplainsMistakesAndAddsFaults() {
    const Bench bench;
    bench.choose("recipe", "No lock");
    bench.type("workers.work", "10");
    SEES(bench, "formError", "workers.work: expected a time");
    bench.click("run");
    SEES(bench, "notice", "workers.work: expected a time");
    bench.type("workers.work", "10ms");
    bench.type("workers.count", "2");
    bench.type("workers.requests", "1");

    bench.click("addFault");
    bench.type("fault.worker", "3");
    bench.choose("fault.after", "read");
    QPushButton* ok = bench.window.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
    QTest::mouseClick(ok, Qt::LeftButton);
    QVERIFY(ok->isVisible());
    bench.type("fault.worker", "2");
    QTest::mouseClick(ok, Qt::LeftButton);

    bench.click("run");
    SEES(bench, "mode", "REPLAY");
    QCOMPARE(bench.record().history().latest().tally, (Tally{.started = 2, .sold = 1}));
    QCOMPARE(bench.record().header().scenario.processes, 2);
  }

  void serversAndLinksCanBeHitAndTheClicksSaved() {
    const Shell files;
    const Bench bench{std::string{"recipe = 'redlock'"} + slowFirstHolder};
    bench.click("run");
    SEES(bench, "server", "Worker 1 has 5 of the 5 nodes.");
    // The nodes have the keys a moment before their worker knows, and is there to be hit.
    SEES(bench, "verdict", "Worker 1 holds the lock");
    bench.click("cutOff");
    QTRY_COMPARE_WITH_TIMEOUT(bench.record().history().latest().workers[0].cutFrom, ServerSet::All,
                              20'000);
    SEES(bench, "legend", "|cut off|");
    bench.click("serverFaults");
    bench.pick("serverMenu", "Crash and restart redis-2");
    SEES(bench, "server", "Worker 1 has 4 of the 5 nodes.");
    SEES(bench, "stockFigures", "|9|left|");

    bench.pick("fileMenu", "Save scenario");
    bench.answerFileDialog(files.path("clicked"));
    QTRY_VERIFY(QFile::exists(files.path("clicked.toml")));
    const Scenario saved = scenarioOf(files.read("clicked.toml").toStdString());
    validate(saved);
    QCOMPARE(saved.faults.size(), 2U);
    QVERIFY(saved.faults[0].kind == FaultKind::Partition && saved.faults[0].worker == w1);
    QVERIFY(saved.faults[1].server == Server::Redis2 && saved.faults[1].at >= saved.faults[0].at);
  }

  void mysqlShowsItsRowLockAndWaiters() {
    const Bench bench{std::string{"recipe = 'mysql-for-update'"} + slowFirstHolder};
    bench.click("run");
    SEES(bench, "server", "Waiting for the lock: 2");
    QVERIFY(bench.read("server").contains("|lock = w1-1|row lock|holds the lock|"));
    QVERIFY(!bench.find("expiry").isEnabled());
    bench.click("kill");
    SEES(bench, "verdict", "Sold 2 of 9, none lost");
  }

  void aFencedWriteIsMarked() {
    const Bench bench{R"(recipe = "redis-token"
      workers = {count = 2, stagger = "100ms"}
      worker = [{id = 1, work = "1s"}]
      lock = {ttl = "500ms", fencing = true})"};
    bench.click("run");
    SEES(bench, "mode", "REPLAY");
    QVERIFY2(bench.read("timeline").contains("|✕ write 49 fenced|#1 read 50|"),
             qPrintable(bench.read("timeline")));
  }

  void aDeadServerIsToldOfAndReplacedByTheNextRun() {
    const Bench bench{std::string{"recipe = 'redis-token'"} + slowFirstHolder};
    bench.click("run");
    SEES(bench, "server", "holds the lock");
    for (const qint64 redis : childrenOf(QCoreApplication::applicationPid(), "redis-server"))
      killProcess(redis);
    SEES(bench, "mode", "REPLAY");
    SEES(bench, "notice", "The private Redis server has stopped answering");
    QVERIFY(bench.read("verdict").contains("the count is in doubt"));
    bench.click("run");
    SEES(bench, "verdict", "Worker 1 holds the lock");
  }

  void aHundredQuickClicksOnRunAndStopLeaveNothingBehind() {
    QList<qint64> children;
    {
      const Bench bench;
      for (int click = 0; click < 100; ++click) {
        bench.click("run");
        QTest::qWait(click % 7 * 11);
        children << childrenOf(QCoreApplication::applicationPid());
      }
      QVERIFY(!bench.shows("notice"));
      QTRY_VERIFY(bench.find("run").isEnabled());
      if (bench.read("run").contains("Stop")) bench.click("run");
      SEES(bench, "run", "Run");
      QCOMPARE(childrenOf(QCoreApplication::applicationPid()).size(), 2);
      QVERIFY(!bench.record().analysis().verdictsAt(Time::max()).any(Verdict::Violated));
      // The window closes in the middle of a start.
      bench.click("run");
    }
    QVERIFY(std::ranges::all_of(children, isGone));
    QCOMPARE(childrenOf(QCoreApplication::applicationPid()), {});
  }

  void theServersDialogTestsAndUsesTheUsersServer() {
    const auto redis = startOwnServer(Server::Redis);
    const Bench bench{"recipe = 'redis-token'\nworkers.requests = 'unlimited'"};
    bench.click("servers");
    bench.type("redisAddress", "localhost");
    bench.click("redisTest");
    SEES(bench, "redisResult", "expected redis://");
    bench.type("redisAddress", redis->address().replace("s3cr", "wrong"));
    bench.click("redisTest");
    SEES(bench, "redisResult", "refused access");
    QVERIFY(!bench.find<QLineEdit>("redisAddress").text().contains("wrong"));
    bench.type("redisPassword", password);
    bench.click("redisTest");
    SEES(bench, "redisResult", "A short run worked on Redis at 127.0.0.1");
    bench.find<QDialog>("serversDialog").accept();

    bench.click("run");
    SEES(bench, "status", "Servers: Redis at 127.0.0.1");
    SEES(bench, "server", "holds the lock");
    bench.click("serverFaults");
    SEES(bench, "serverMenu", "need a private server");
    QVERIFY(QSettings{}.value("servers/redis").toString().startsWith("redis://lab@127.0.0.1"));
    for (const QString& key : QSettings{}.allKeys())
      QVERIFY(!QSettings{}.value(key).toString().contains("s3cr"));
  }
};

LOCKLAB_TEST(WindowTest)
#include "window_test.moc"
