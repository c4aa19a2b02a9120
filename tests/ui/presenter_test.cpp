#include <QApplication>
#include <QSplitter>

#include "backends/sim/simulate.h"
#include "core/recipes/catalogue.h"
#include "tests/support/recorder.h"
#include "tests/support/registry.h"
#include "tests/ui/classroom.h"
#include "ui/code/listing.h"
#include "ui/style/theme.h"

using namespace locklab;
using namespace locklab::test;

class PresenterTest : public QObject {
  Q_OBJECT
 private slots:
  void initTestCase() { ui::applyTheme(); }

  void aClickerTakesAClassThroughEveryLesson_data() {
    QTest::addColumn<bool>("chinese");
    QTest::newRow("English") << false;
    QTest::newRow("Chinese") << true;
  }
  void aClickerTakesAClassThroughEveryLesson() {
    QFETCH(bool, chinese);
    Classroom room{"no-lock"};
    if (chinese) room.press(Qt::ControlModifier | Qt::Key_G);
    QCoreApplication::processEvents();
    room.press(Qt::Key_F11);
    room.window.resize(1280, 720);
    QTRY_COMPARE(room.find("slide").size(), QSize(1280, 720));

    QStringList flaws;
    QString before;
    for (const Lesson& lesson : ui::Library::read().lessons) {
      QCOMPARE(room.tour().lesson()->name, lesson.name);
      room.press(Qt::Key_1);
      std::size_t verdicts = 0;
      for (int clicks = 0; room.tour().lesson()->name == lesson.name && !room.shows("lessonMenu");
           ++clicks) {
        QVERIFY2(clicks < 60, lesson.name.c_str());
        if (const QString flaw = flawOf(room.find("slide")); !flaw.isEmpty())
          flaws << QString::fromStdString(lesson.name) + ": " + flaw;
        const QString seen = room.read("slide");
        if (room.tour().showsRun() && !room.tour().isRevealed()) {
          for (const char* verdict :
               {"✓", "✕ Stock", "✕ Progress", "oversold", "stuck", "The flaw"})
            QVERIFY2(!seen.contains(verdict), qPrintable(seen));
        }
        // A clock that moves is no change.
        static const QRegularExpression clock{R"(\d+\.\d+)"};
        const QString news = QString{seen}.remove(clock);
        if (std::exchange(before, news) == news) flaws << "a click changed nothing: " + seen;
        if (room.tour().isRevealed()) {
          const std::string& shows = lesson.parts.at(verdicts++).shows.texts[chinese ? 1 : 0];
          QCOMPARE(room.find("slide").accessibleDescription().toStdString(), shows);
        }
        room.clickOn();
      }
      QCOMPARE(verdicts, lesson.parts.size());
    }
    flaws.removeDuplicates();
    QVERIFY2(flaws.isEmpty(), qPrintable(flaws.join('\n')));
  }

  void theVerdictAndTheFutureStayHiddenUntilRevealed() {
    const Classroom room{"lost-update", false};
    room.press(Qt::Key_3);
    room.clickOn();
    QVERIFY(room.read("slide").contains("|LIVE|"));
    while (room.playhead().time() < 400ms) {
      QVERIFY(!room.read("slide").contains("write 0"));
      room.clickOn();
    }
    room.press(Qt::Key_End);
    QVERIFY(!room.read("slide").contains("oversold"));
    room.clickOn();
    SEES(room, "slide", "|Sold 2, had 1: oversold by 1|");
    room.clickOn();
    SEES(room, "slide", "You predicted: Two are sold, and the stock ends at −1");
    SEES(room, "slide", "Try the fix");

    const ui::Document* first = room.tour().runOf(0);
    room.press(Qt::Key_PageUp);
    QVERIFY(room.tour().isRevealed());
    QCOMPARE(&room.record(), first);
    room.press(Qt::Key_Escape);
    SEES(room, "verdict", "oversold by 1");
    QCOMPARE(room.find<QLineEdit>("workers.work").text(), "500ms");
  }

  void aRunThatGoesOtherwiseIsNotExplainedAway() {
    const Classroom room{"paused"};
    room.clickOn();
    room.clickOn();
    room.press(Qt::Key_K);
    QTRY_VERIFY(room.record().history().latest().workers[0].health == Health::Dead);
    QTRY_VERIFY_WITH_TIMEOUT(!room.playhead().isLive(), 20'000);
    room.reveal();
    SEES(room, "slide", "This run went otherwise than the lesson's.");
  }

  void aFaultForksALiveLessonAndOneKeyReturns() {
    const Classroom room{"request-id", false};
    room.clickOn();
    room.clickOn();
    const ui::Document* own = &room.record();
    const Time at = room.playhead().time();
    room.press(Qt::Key_K);
    SEES(room, "slide", "SIMULATED FORK");
    QTRY_COMPARE(room.record().history().latest().workers[0].health, Health::Dead);
    room.press(Qt::Key_Backspace);
    SEES(room, "slide", "|LIVE|");
    QCOMPARE(&room.record(), own);
    QVERIFY(room.playhead().time() >= at);
  }

  void aFaultKeyHitsALessonWithNoLockOrSaysWhyNot() {
    const Classroom room{"lost-update"};
    room.clickOn();
    room.clickOn();
    room.press(Qt::Key_E);
    SEES(room, "notice", "This recipe has no lease.");
    room.press(Qt::Key_K);
    QTRY_COMPARE(room.record().history().latest().workers[0].health, Health::Dead);
    QVERIFY(!room.shows("notice"));

    room.press(Qt::Key_Backspace);
    SEES(room, "slide", "|SIMULATED|");
    room.press(Qt::Key_Home);
    room.press(Qt::Key_W);
    room.pick("workerMenu", "Worker 2");
    room.pick("laneMenu", "Kill worker 2");
    QTRY_COMPARE(room.record().history().latest().workers[1].health, Health::Dead);
  }

  void aPresenterJumpsBlanksAndEnlarges() {
    const Classroom room{"setnx"};
    room.press(Qt::Key_J);
    room.pick("jumpMenu", "Run 1");
    SEES(room, "slide", "SETNX");
    room.press(Qt::Key_J);
    room.pick("jumpMenu", "Finding 1");
    QCOMPARE(room.playhead().time(), room.record().findings().front().at);

    room.press(Qt::Key_B);
    QCOMPARE(room.read("slide"), "|");
    room.press(Qt::Key_PageDown);
    QCOMPARE(room.playhead().time(), room.record().findings().front().at);

    const auto shows = [&](const char* text) { return room.read("slide").contains(text); };
    QVERIFY(shows("|holds|") && shows("co_await"));
    room.press(Qt::Key_Z);
    QVERIFY(shows("|holds|") && !shows("co_await"));
    room.press(Qt::Key_Z);
    QVERIFY(!shows("|holds|") && shows("co_await"));
  }

  void withNoServerALessonOffersTheSimulator() {
    const QByteArray path = qgetenv("PATH");
    qputenv("PATH", "/nowhere");
    const auto restore = qScopeGuard([&] { qputenv("PATH", path); });
    const Classroom room{"setnx", false};
    room.press(Qt::Key_PageDown);
    SEES(room, "slide", "Redis is not installed");
    SEES(room, "slide", "Simulate it");
    room.reveal();
    SEES(room, "slide", "|SIMULATED|");
    SEES(room, "slide", "oversold by 1");
  }

  void theLabsOwnRunCanBePresentedAndHurt() {
    const Bench bench;
    bench.press(Qt::Key_F11);
    bench.press(Qt::Key_PageDown);
    SEES(bench, "slide", "holds the lock");
    bench.press(Qt::Key_K);
    SEES(bench, "slide", "its worker is dead");
    bench.press(Qt::Key_Escape);
    QVERIFY(!bench.window.isFullScreen());
    SEES(bench, "mode", "LIVE");
  }

  void theCodePaneFollowsThePlayhead() {
    const Bench bench{
        "recipe = 'zk-ordered'\nstock = 7\n[workers]\ncount = 2\nstagger = '100ms'\nwork = "
        "'400ms'"};
    bench.click("run");
    SEES(bench, "mode", "REPLAY");
    const auto rowOf = [&](const QString& text) {
      for (const WordCatcher::Word& word : User::wordsOf(bench.find("code"))) {
        if (word.text.contains(text)) return qRound(word.box.center().y() / 4);
      }
      return -9;
    };
    bench.scrubTo(250ms);
    QVERIFY(std::abs(rowOf("read 7") - rowOf("work()")) <= 1);
    QVERIFY(bench.read("code").contains("|2|"));
    bench.scrubTo(650ms);
    QVERIFY(std::abs(rowOf("read 6") - rowOf("work()")) <= 1);
    QVERIFY(!bench.read("code").contains("#include"));
    bench.click("wholeSource");
    SEES(bench, "code", "#include");
  }

  void everyWorkerOfEveryRecipeIsOnALineThatDoesWhatItDoes() {
    for (const RecipeInfo& recipe : catalogue()) {
      Recorder recorder;
      simulate({.recipe = std::string{recipe.name}, .workerCount = 3, .ttl = 150ms}, recorder);
      const RunRecord& run = *recorder.record;
      const ui::Listing listing{run.header()};
      State state{run.header().scenario};
      for (std::size_t i = 0; i < run.history().size(); ++i) {
        const Event& event = run.history()[i];
        state.apply(event);
        const bool calls = event.kind == Kind::Called && event.detail == 0;
        const bool grants = event.kind == Kind::Granted && event.line != 0;
        if (!calls && !grants && event.kind != Kind::WorkBegan) continue;
        const QString text = listing.lines()[listing.lineOf(state[event.worker]).value()].text;
        QVERIFY2(text.contains(calls    ? "co_await"
                               : grants ? "Granted"
                                        : "work()"),
                 qPrintable(QString::fromStdString(run.header().scenario.recipe) + ": " + text));
      }
    }
  }

  void theKeysReachALanesFaultsAndAreListed() {
    const Bench bench;
    bench.press(Qt::Key_F5);
    SEES(bench, "server", "holds the lock");
    for (const Qt::Key key : {Qt::Key_W, Qt::Key_Down, Qt::Key_Return}) bench.press(key);
    QCOMPARE(bench.find<QMenu>("laneMenu").actions().first()->text(), "Kill worker 2");
    bench.find("laneMenu").close();

    bench.find("lessonsTab").setFocus();
    bench.press(Qt::Key_Space);
    SEES(bench, "lessons", "Is 45 left good news?");
    QVERIFY(bench.playhead().isFollowing());
    bench.press(Qt::Key_F1);
    SEES(bench, "keys", "|K|Crash the worker that holds the lock|");
  }

  void everyControlHasANameAndNoKeyHasTwoUses() {
    const Bench bench;
    for (const QWidget* widget : bench.window.findChildren<QWidget*>()) {
      const auto* button = qobject_cast<const QAbstractButton*>(widget);
      if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
          widget->focusProxy() == nullptr) {
        QVERIFY2(
            !widget->accessibleName().isEmpty() || (button != nullptr && button->text().size() > 2),
            qPrintable(widget->metaObject()->className() + widget->objectName() +
                       widget->parentWidget()->metaObject()->className()));
      }
    }
    for (int page = 0; page < bench.window.count(); ++page) {
      QWidget* top = bench.window.widget(page);
      QMap<QKeySequence, const QAction*> uses;
      for (const QWidget* widget : top->findChildren<QWidget*>() + QList{top}) {
        for (const QAction* action : widget->actions()) {
          for (const QKeySequence& key : action->shortcuts()) {
            QVERIFY2(uses.value(key, action) == action, qPrintable(key.toString()));
            uses[key] = action;
          }
        }
      }
    }
  }

  void aThemeOrLanguageChangesInMidRunAndIsRememberedWithTheLayout() {
    Bench bench;
    bench.type("stock", "77");
    bench.click("run");
    QTRY_VERIFY_WITH_TIMEOUT(bench.record().history().latest().tally.sold > 0, 20'000);
    const ui::Document* run = &bench.record();
    bench.press(Qt::ControlModifier | Qt::Key_D);
    QTRY_VERIFY(ui::theme().isDark);
    bench.press(Qt::ControlModifier | Qt::Key_G);
    SEES(bench, "stockFigures", "|77|原有|");
    QCOMPARE(&bench.record(), run);
    QCOMPARE(bench.find<QLineEdit>("stock").text(), "77");

    auto* splitter = bench.window.findChild<QSplitter*>();
    QWidget* handle = splitter->handle(1);
    QTest::mousePress(handle, Qt::LeftButton);
    QTest::mouseMove(handle, handle->rect().center() - QPoint{90, 0});
    QTest::mouseRelease(handle, Qt::LeftButton);
    ui::applyTheme(false);
    ui::MainWindow again{bench.lab};
    again.show();
    QVERIFY(ui::theme().isDark);
    QCOMPARE(User{again}.find<QAbstractButton>("run").text(), "▶ 运行");
    QTRY_COMPARE(again.findChild<QSplitter*>()->sizes(), splitter->sizes());
  }
};

LOCKLAB_TEST(PresenterTest)
#include "presenter_test.moc"
