#include <QApplication>
#include <QLayout>

#include "app/keeper.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/registry.h"
#include "tests/ui/classroom.h"
#include "ui/export/slide_frame.h"
#include "ui/lesson/run_slides.h"
#include "ui/network/network_layout.h"
#include "ui/style/theme.h"

using namespace locklab;
using namespace locklab::test;

namespace {

/// A step of a lesson, drawn from a run of which only the first `known` events have been seen.
QImage slideOf(const LessonPart& part, const ui::Document& whole, Time at, std::size_t known) {
  ui::Document run{whole.header()};
  for (std::size_t i = 0; i < known; ++i) run.append(whole.history()[i]);
  Cursor cursor{run.history()};
  ui::LogFilter log{ui::LogTopic::Story};
  log.catchUp(run.history());
  QImage image{ui::SlideFrame::leastSize, QImage::Format_RGB32};
  image.fill(Qt::white);
  QPainter painter{&image};
  ui::RunSlides::paintRun(painter, image.rect(), {part, part.panels, false},
                          {run, cursor.moveTo(at), at, at, 100ms}, {{}, whole.history().end()},
                          ui::Listing{run.header()}, log);
  return image;
}

void simulateToTheEnd(const Bench& bench) {
  bench.choose("engine", "Simulated");
  bench.click("run");
  SEES(bench, "mode", "REPLAY");
}

}  // namespace

/// What a class sees must lead it to the right answer.
class PicturesTest : public QObject {
  Q_OBJECT
 private slots:
  void initTestCase() { ui::applyTheme(); }

  void noStepOfALessonDependsOnWhatComesAfterIt() {
    const Home home;
    for (const Lesson& lesson : ui::Library::read().lessons) {
      for (const LessonPart& part : lesson.parts) {
        const auto run = simulateDocument(part.scenario);
        const History& history = run->history();
        for (const Time at : ui::stopsIn(history)) {
          QVERIFY2(slideOf(part, *run, at, history.size()) ==
                       slideOf(part, *run, at, history.countUntil(at)),
                   (part.scenario.title + " at " + momentText(at)).c_str());
        }
      }
    }
  }

  void theCodeHasOnlyTheJobsThatTheWorkersDo() {
    const auto jobsIn = [](const std::string& toml) {
      const ui::Listing listing{simulateDocument(parseScenario(toml, "jobs.toml"))->header()};
      QStringList jobs;
      for (const ui::Listing::Function& function : listing.functions())
        jobs << listing.lines()[function.begin].text.section("Recipe::", 1).section('(', 0, 0);
      jobs.removeAll("");
      return jobs.join(' ');
    };
    QCOMPARE(jobsIn("recipe = 'zk-ordered'"), "sell");
    QCOMPARE(jobsIn("recipe = 'zk-ordered'\nworker = [{id = 1, mode = 'read'}]"), "sell readTwice");
    QCOMPARE(jobsIn("recipe = 'zk-semaphore'\nlock.permits = 2"), "usePermit");
    QCOMPARE(jobsIn("recipe = 'zk-ordered'\nstore = 'mysql'\nworkers.commit = 'after-release'"),
             "sellUncommitted commit");
  }

  void aFiredWatchIsNotAWokenWorker() {
    const Classroom room{"latch"};
    QString seen;
    for (int i = 0; i < 20 && !room.tour().isRevealed(); ++i, room.clickOn())
      seen += room.read("slide");
    QVERIFY2(seen.contains("|2|old latch|fired; not woken|"), qPrintable(seen));
    QVERIFY(seen.contains("|3|latch|") && seen.contains("|fired, slept on|"));
    QVERIFY(!seen.contains("|2|woke"));
  }

  void aFixStandsBesideTheFlawAndLeadsWithWhatItSaved() {
    const Classroom orphan{"lost-reply"};
    orphan.reveal();
    QVERIFY(orphan.read("slide").contains("lock-0000"));
    orphan.clickOn();
    orphan.clickOn();
    const QString diff = orphan.find("slide").accessibleDescription();
    QVERIFY2(diff.contains("− if (co_await createPlace(\"lock-\")) co_return;") &&
                 diff.contains("+ if (co_await findPlace(id + \"-\")) co_return;") &&
                 diff.count("\nfor (;;) {") == 2,
             qPrintable(diff));
    QVERIFY(orphan.read("slide").contains("findPlace"));
  }

  void fencingEndsOnTheStockThatItSaved() {
    const Classroom room{"paused"};
    room.reveal();
    room.clickOn();
    room.reveal();
    SEES(room, "slide", "|Sold 1 of 1: the stock is right|");
  }

  void aRestartIsAnOutageAndFreesNobodyFromAPersistentZnode() {
    const Bench bench{R"(recipe = 'zk-unordered'
      workers = {count = 2, stagger = '100ms', work = '1s'}
      lock.expiry = false
      fault = [{do = 'kill', worker = 1, at = '300ms'}])"};
    bench.click("run");
    SEES(bench, "verdict", "then stuck");
    bench.click("expire");
    SEES(bench, "notice", "Worker 1's znode is persistent");
    QCOMPARE(bench.record().timeline().faults().size(), 1U);

    bench.click("serverFaults");
    bench.pick("serverMenu", "Crash and restart");
    const auto& outages = bench.record().timeline().outages();
    QTRY_VERIFY_WITH_TIMEOUT(!outages.empty() && outages[0].end != Time::max(), 30'000);
    const Time middle = outages[0].begin + (outages[0].end - outages[0].begin) / 2;
    bench.window.lab().stage().playhead().seek(middle);
    SEES(bench, "server", "Down: all connections have dropped");
    QVERIFY(!bench.read("verdict").contains("✓ Progress"));
    bench.press(Qt::Key_End);
    SEES(bench, "verdict", "then stuck");

    bench.press(Qt::Key_D);
    SEES(bench, "verdict", "Sold 1 of");
    SEES(bench, "verdict", "✓ Progress");
  }

  void theWaitsCloseIntoADeadlockAndAreShownOnlyBeyondOneMutex() {
    const Bench bench{R"(recipe = "zk-ordered"
      workers = {count = 2, stagger = "100ms", gap = "300ms"}
      worker = [{id = 2, takes = ["b", "a"]}])"};
    QVERIFY(!bench.shows("lock.permits"));
    bench.click("moreSettings");
    bench.type("workers.takes", "a, b");
    bench.press(Qt::Key_F5);
    SEES(bench, "timeline", "|holds a, waits for b|");
    SEES(bench, "verdict", "Deadlock: worker 1 waits for b, which worker 2 holds");
    bench.click("waitsTab");
    SEES(bench, "waits", "|Deadlock|");
    bench.click("timelineTab");
    bench.scrubTo(200ms);
    bench.click("waitsTab");
    QVERIFY(!bench.read("waits").contains("Deadlock"));
    bench.press(Qt::Key_F5);
    // The run has ended some time before it is cleared up, and only then can another start.
    SEES(bench, "run", "Run");

    bench.window.lab().load(scenarioOf("recipe = 'redis-token'"));
    bench.press(Qt::Key_F5);
    QTRY_VERIFY(!bench.shows("waitsTab") && bench.shows("timeline"));
  }

  void aSemaphoreShowsItsFreePermits() {
    const Bench bench{R"(recipe = "redis-semaphore"
      workers = {count = 2, work = "1min"})"};
    bench.type("lock.permits", "3");
    bench.press(Qt::Key_F5);
    SEES(bench, "server", "|1 of 3 free|");
    SEES(bench, "timeline", "|Free permits|");
    QVERIFY(!bench.shows("stockFigures"));
  }

  void aClickCutsALinkAndAnotherHealsIt() {
    const Bench bench{"recipe = 'redlock'\nworkers = {count = 2, work = '1s', latency = '3ms'}"};
    simulateToTheEnd(bench);
    bench.scrubTo(500ms);
    bench.click("networkTab");
    SEES(bench, "network", "|redis-5|locked|");
    SEES(bench, "network", "|3 ms away|");
    const auto clickLink = [&] {
      const ui::NetworkLayout layout{bench.find("network").rect(),
                                     bench.window.lab().stage().scene()};
      QTest::mouseClick(&bench.find("network"), Qt::LeftButton, {},
                        layout.links.front().line.pointAt(0.8).toPoint());
    };
    const auto cutFrom = [&] {
      return bench.window.lab().stage().scene().state.workers[0].cutFrom;
    };
    clickLink();
    QTRY_COMPARE(cutFrom(), ServerSet::None | redlockNode(1));
    clickLink();
    QTRY_COMPARE(cutFrom(), ServerSet::None);
  }

  void everyPageFitsASmallProjector_data() {
    QTest::addColumn<bool>("chinese");
    QTest::newRow("English") << false;
    QTest::newRow("Chinese") << true;
  }
  void everyPageFitsASmallProjector() {
    QFETCH(bool, chinese);
    // 1280×720, less a title bar and a desktop's panel.
    constexpr QSize room{1280, 650};
    Bench bench;
    if (chinese) bench.press(Qt::ControlModifier | Qt::Key_G);
    const auto fits = [&] {
      QCoreApplication::processEvents();
      bench.window.resize(room);
      const QSize least = bench.window.minimumSizeHint();
      if (least.boundedTo(room) != least) qWarning() << "it needs" << least;
      return QTest::qWaitFor([&] { return bench.window.size() == room; }, 2'000);
    };
    QVERIFY(fits());
    bench.window.lab().setSimulated(true);
    bench.click("run");
    QTRY_VERIFY(bench.playhead().end() > 1300ms);
    QVERIFY(fits());
    bench.press(Qt::Key_Space);
    bench.window.lab().stage().playhead().seek(1250ms);
    for (const QSize screen : {QSize{1280, 720}, QSize{1366, 768}}) {
      bench.window.resize(screen);
      QTRY_COMPARE(bench.window.size(), screen);
      for (const char* node : {"w1-1-", "w2-1-", "w3-1-", "w4-1-", "w5-1-"})
        SEES(bench, "server", node);
    }

    bench.click("fairness");
    QTRY_VERIFY_WITH_TIMEOUT(bench.shows("differences"), 20'000);
    bench.choose("sweepKey", "workers.count");
    QVERIFY(fits());
  }
};

LOCKLAB_TEST(PicturesTest)
#include "pictures_test.moc"
