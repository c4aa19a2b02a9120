#include <QLabel>
#include <QListWidget>
#include <QRegularExpression>

#include "tests/support/registry.h"
#include "tests/ui/bench.h"
#include "ui/model/puzzles.h"
#include "ui/style/theme.h"

using namespace locklab;
using namespace locklab::test;

namespace {

void openPuzzle(const Bench& bench, int index) {
  bench.click("lessonsTab");
  auto& list = bench.find<QListWidget>("lessons");
  emit list.itemClicked(list.findItems("Puzzle:", Qt::MatchStartsWith).at(index));
}

bool isSolved(const Bench& bench) {
  return bench.shows("advice") && bench.find<QLabel>("advice").text().contains("You broke it");
}

}  // namespace

class SchedulerTest : public QObject {
  Q_OBJECT
 private slots:
  void initTestCase() { ui::applyTheme(); }

  void eachPuzzleIsSolvedByItsHints_data() {
    QTest::addColumn<int>("index");
    for (int i = 0; i < std::ssize(ui::builtInPuzzles()); ++i) QTest::addRow("%d", i + 1) << i;
  }
  void eachPuzzleIsSolvedByItsHints() {
    QFETCH(int, index);
    const Puzzle& puzzle = ui::builtInPuzzles().at(index);
    for (const LessonText& text : {puzzle.title, puzzle.task, puzzle.moral})
      QVERIFY(text.in(Language::Chinese) != text.in(Language::English));
    const Bench bench;
    openPuzzle(bench, index);
    QVERIFY(!isSolved(bench));
    const QMap<QString, QString> buttons{
        {"Move", "go"}, {"Kill", "kill"}, {"Lose reply", "lose-reply"}, {"End lease", "expire"}};
    for (int moves = 0; moves < 30 && !isSolved(bench); ++moves) {
      bench.click("hintMove");
      const QString hint = bench.find<QLabel>("advice").text();
      const auto move = QRegularExpression{R"(worker (\d): ([^.]+))"}.match(hint);
      QVERIFY2(hint.startsWith("Hint"), qPrintable(hint));
      bench.click(move.hasMatch()         ? buttons[move.captured(2)] + move.captured(1)
                  : hint.contains("time") ? "passTime"
                                          : "letRun");
    }
    QVERIFY(isSolved(bench));
  }

  void keysMoveUndoAndPlayOnRealServers() {
    const Bench bench;
    openPuzzle(bench, 2);
    SEES(bench, "call1", "SETNX");
    bench.press(Qt::Key_1);
    SEES(bench, "call1", "PEXPIRE");
    bench.press(Qt::Key_1);
    bench.press(Qt::Key_K);
    bench.press(Qt::Key_H);
    SEES(bench, "advice", "No order");
    bench.press(Qt::Key_Backspace);
    bench.press(Qt::Key_Backspace);
    bench.press(Qt::Key_K);
    bench.press(Qt::Key_End);
    QVERIFY(isSolved(bench));
    bench.press(Qt::Key_F5);
    SEES(bench, "verdict", "died with the lock");
    QVERIFY(!bench.record().isSimulated());
  }

  void theLabsScenarioCanBePlayedUnlessNoMoveOrdersIt() {
    const Bench bench{"recipe = 'redlock'"};
    bench.pick("bugMenu", "You are");
    QTRY_VERIFY(bench.shows("notice"));
    SEES(bench, "notice", "Redlock");
    bench.click("leaveScheduler");
    bench.window.lab().load(scenarioOf("recipe = 'zk-ordered'"));
    bench.pick("bugMenu", "You are");
    QTRY_VERIFY(bench.shows("call3"));
    SEES(bench, "call3", "create");
  }
};

LOCKLAB_TEST(SchedulerTest)
#include "scheduler_test.moc"
