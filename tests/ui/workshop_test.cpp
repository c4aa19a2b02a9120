#include <QTableWidget>

#include "tests/support/own_servers.h"
#include "tests/support/registry.h"
#include "tests/ui/bench.h"
#include "ui/style/theme.h"
#include "ui/workshop/code_editor.h"

using namespace locklab;
using namespace locklab::test;

namespace {

struct Workshop : Bench {
  explicit Workshop(const NamedServers& servers = {})
      : Bench("workers = {count = 3, work = '10ms'}\nrecipe = 'redis-token'", servers) {
    click("write");
  }

  ui::CodeEditor& editor() const { return find<ui::CodeEditor>("editor"); }
  void rewrite(const QString& text) const {
    editor().selectAll();
    editor().insertPlainText(text);
  }
};

}  // namespace

class WorkshopTest : public QObject {
  Q_OBJECT
 private slots:
  void initTestCase() { ui::applyTheme(); }

  void anErrorIsShownAtItsLineAsItIsTypedOrMet() {
    const Workshop bench;
    const QString script =
        "server = 'redis'\nfunction acquire(lock)\n  %1\nend\nfunction release() end";
    bench.rewrite(script.arg("if then"));
    QTRY_COMPARE(bench.editor().markedLine(), 3);
    SEES(bench, "result", "my_lock.lua:3");

    bench.rewrite(script.arg("\n  return lock.none.field"));
    QTRY_COMPARE(bench.editor().markedLine(), 0);
    bench.choose("draftEngine", "Simulated");
    bench.click("runDraft");
    QTRY_VERIFY(bench.shows("editor") && bench.editor().markedLine() == 4);
  }

  void aScriptRunsInTheLabWithItsCodeShown() {
    const Workshop bench;
    bench.click("runDraft");
    SEES(bench, "mode", "REPLAY");
    QCOMPARE(bench.record().history().latest().tally.sold, 3);
    QVERIFY(bench.record().header().recipeSource.contains("on_own_key"));
  }

  void anExerciseIsFailedThenPassedAndSaved() {
    const Workshop bench;
    auto& exercises = bench.find<QComboBox>("exercises");
    emit exercises.activated(exercises.findText("only your own lock", Qt::MatchContains));
    SEES(bench, "task", "slow");
    QVERIFY(!bench.shows("hints"));
    bench.click("hint");
    SEES(bench, "hints", "Hint 1");
    bench.click("checkAnswer");
    SEES(bench, "result", "A late release");
    bench.click("showRun");
    SEES(bench, "mode", "REPLAY");
    QCOMPARE(bench.record().analysis().verdictsAt(Time::max()).exclusion, Verdict::Violated);

    bench.click("write");
    const QString model = contentsOf(testFile("exercises/own-key/model.lua"));
    bench.rewrite(model);
    bench.click("checkAnswer");
    SEES(bench, "result", "Passed");

    bench.pick("examplesMenu", "An empty");
    bench.click("keepEditing");
    QCOMPARE(bench.editor().toPlainText(), model);
    bench.pick("examplesMenu", "An empty");
    bench.click("saveChanges");
    QTRY_VERIFY(bench.shows("fileNameEdit"));
    bench.answerFileDialog(bench.home.folder.filePath("mine.lua"));
    QTRY_VERIFY(bench.editor().toPlainText() != model);
    QCOMPARE(contentsOf(bench.home.folder.filePath("mine.lua")), model);
  }

  void anAuditsRowOpensAsARun() {
    const Workshop bench;
    bench.pick("examplesMenu", "An empty");
    bench.choose("draftEngine", "Simulated");
    bench.click("auditDraft");
    QTRY_VERIFY(bench.shows("auditTable"));
    SEES(bench, "auditTable", "violated");
    bench.find<QTableWidget>("auditTable").selectRow(0);
    bench.click("openRow");
    SEES(bench, "mode", "REPLAY");
    QCOMPARE(bench.record().analysis().verdictsAt(Time::max()).exclusion, Verdict::Violated);
  }

  void aScriptWaitsForAClickBeforeItUsesANamedServer() {
    const auto redis = startOwnServer(Server::Redis);
    const Workshop bench{
        {{Server::Redis, parseAddress(Server::Redis, redis->address().toStdString(), "test")}}};
    bench.click("runDraft");
    SEES(bench, "notice", "trust");
    QVERIFY(bench.record().history().size() == 0);
    bench.click("remedy");
    SEES(bench, "mode", "REPLAY");
    QCOMPARE(bench.record().history().latest().tally.sold, 3);
  }
};

LOCKLAB_TEST(WorkshopTest)
#include "workshop_test.moc"
