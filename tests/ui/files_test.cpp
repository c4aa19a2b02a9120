#include <QApplication>
#include <QClipboard>
#include <QMimeData>
#include <QProgressDialog>

#include "core/recording/recording_writer.h"
#include "core/scenario/errors.h"
#include "tests/support/command.h"
#include "tests/support/recorder.h"
#include "tests/support/registry.h"
#include "tests/ui/bench.h"
#include "ui/controls/job.h"
#include "ui/export/export_run.h"
#include "ui/model/kept_runs.h"
#include "ui/style/theme.h"

using namespace locklab;
using namespace locklab::test;

namespace {

constexpr auto race = R"(title = '</script><b>=1+1 "锁"'
  recipe = "none"
  stock = 1
  workers = {count = 2, work = "300ms"})";

void runToTheEnd(const Bench& bench) {
  bench.click("run");
  SEES(bench, "mode", "REPLAY");
}

void drop(Bench& bench, const QString& path) {
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(path)});
  QDragEnterEvent enter{{9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {}};
  QApplication::sendEvent(&bench.window, &enter);
  QDropEvent release{{9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {}};
  QApplication::sendEvent(&bench.window, &release);
}

}  // namespace

/// Saving, opening and exporting in the window.
class FilesTest : public QObject {
  Q_OBJECT
 private slots:
  void initTestCase() { ui::applyTheme(); }

  void aSavedRunOpensInAnotherWindowAsItWas() {
    const Shell files;
    QString timeline;
    {
      const Bench bench{race};
      QVERIFY(bench.read("verdict").remove('|').contains("</script><b>=1+1 \"锁\""));
      runToTheEnd(bench);
      timeline = bench.read("timeline");
      bench.pick("fileMenu", "Save recording");
      bench.answerFileDialog(files.path("class 1.5"));
      QTRY_VERIFY(QFile::exists(files.path("class 1.5.locklab")));
    }
    Bench bench;
    drop(bench, files.path("class 1.5.locklab"));
    SEES(bench, "mode", "REPLAY");
    QVERIFY(bench.read("verdict").contains("Sold 2, had 1: oversold by 1"));
    QCOMPARE(bench.read("timeline"), timeline);
    QCOMPARE(bench.find<QLineEdit>("workers.work").text(), "300ms");
    QCOMPARE(QSettings{}.value("recentFiles").toStringList(),
             QStringList{files.path("class 1.5.locklab")});
  }

  void aDamagedFileLeavesTheRunThatWasShown() {
    const Shell files;
    Bench bench{race};
    runToTheEnd(bench);
    QFile kept{ui::kept_runs::list().at(0).filePath()};
    QVERIFY(kept.open(QFile::ReadOnly));
    QByteArray bytes = kept.readAll();
    bytes[bytes.size() - 20] = static_cast<char>(~bytes[bytes.size() - 20]);
    drop(bench, files.path(files.write("bad.locklab", bytes)));
    QTRY_VERIFY(bench.shows("notice"));
    QVERIFY2(bench.read("notice").contains("damaged"), qPrintable(bench.read("notice")));
    QVERIFY(bench.read("verdict").contains("oversold by 1"));
  }

  void theLastTenRunsAreKept() {
    const Bench bench{"recipe = 'none'\nworkers = {count = 1, work = '0ms'}"};
    for (int stock = 1; stock <= 12; ++stock) {
      bench.type("stock", QString::number(stock));
      runToTheEnd(bench);
    }
    QTRY_COMPARE(ui::kept_runs::list().size(), 10);
    auto* menu = bench.window.findChild<QMenu*>("fileMenu");
    emit menu->aboutToShow();
    menu->actions().at(2)->menu()->actions().last()->trigger();
    SEES(bench, "stockFigures", "|3|had|1|sold|2|left|");
  }

  void aJepsenHistoryShowsAsATimeline() {
    const Shell files;
    const Bench bench;
    bench.pick("fileMenu", "Open");
    bench.answerFileDialog(files.path(files.write("history.edn", R"([
      {:process 7 :type :invoke :f :acquire} {:process 7 :type :ok :f :acquire}
      {:process :nemesis :type :info :f :start}
      {:process 9 :type :invoke :f :acquire} {:process 9 :type :ok :f :acquire}])")));
    SEES(bench, "verdict", "The history is not linearizable");
    QVERIFY(bench.read("timeline").contains("|Process 7|Process 9|"));
    QVERIFY(!bench.shows("server"));
  }

  void anExportDoesNotReplaceTheOpenFile() {
    const Shell files;
    const QByteArray history = "[{:process 7 :type :invoke :f :acquire :note \"mine\"}]";
    Bench bench;
    drop(bench, files.path(files.write("history.edn", history)));
    SEES(bench, "verdict", "linearizable");
    QVERIFY_THROWS_EXCEPTION(InputError, ui::exportRun(bench.record(), {}, {}, ui::Format::Edn,
                                                       files.path("history.edn"), {}));
    QVERIFY_THROWS_EXCEPTION(InputError,
                             ui::saveRecording(bench.record(), files.path("history.edn"), {}));
    QCOMPARE(files.read("history.edn"), history);
  }

  void aForkSaysWhetherItMetTheRecordedPast_data() {
    QTest::addColumn<bool>("isSameSimulator");
    QTest::newRow("the same past") << true;
    QTest::newRow("another past") << false;
  }
  void aForkSaysWhetherItMetTheRecordedPast() {
    QFETCH(bool, isSameSimulator);
    const Shell files;
    const Played run =
        Recorder{}.simulate(scenarioOf("recipe = 'redis-token'\nworkers.work = '300ms'"));
    RunHeader header = run.record->header();
    // With another seed, the recording is one that this simulator would not have made.
    if (!isSameSimulator) ++header.scenario.seed;
    {
      RecordingWriter writer{files.path("old.locklab").toStdString(), header};
      const History& history = run.record->history();
      for (std::size_t i = 0; i < history.size(); ++i)
        writer.append(std::array{history[i]}, history[i].at);
      writer.finish(1s);
    }
    Bench bench;
    drop(bench, files.path("old.locklab"));
    SEES(bench, "mode", "REPLAY");
    bench.scrubTo(450ms);
    bench.click("kill");
    QTRY_VERIFY(bench.shows("branches"));
    SEES(bench, "mode", "REPLAY");
    QCOMPARE(bench.shows("notice") && bench.read("notice").contains("does not share the past"),
             !isSameSimulator);
  }

  void theExportMenuWritesWhatIsInViewAndCopies() {
    const Shell files;
    const Bench bench{race};
    runToTheEnd(bench);
    bench.pick("exportMenu", "Copy picture");
    QCOMPARE(QApplication::clipboard()->image().width(), 2560);

    const QPointF start = bench.pointAt(0s, WorkerId{1});
    QWheelEvent zoom{start, start, {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false};
    QApplication::sendEvent(&bench.timeline(), &zoom);
    bench.pick("exportMenu", "Only what is in view");
    QTRY_VERIFY(bench.shows("exportMenu"));
    bench.pick("exportMenu", "Table of events");
    bench.answerFileDialog(files.path("start"));
    QTRY_VERIFY(files.read("start.csv").contains("GET stock"));
    QVERIFY(!files.read("start.csv").contains("SET stock"));
  }

  void cancellingAnExportLeavesTheOldFile() {
    const Shell files;
    Bench bench{race};
    runToTheEnd(bench);
    const QString path = files.path(files.write("old.pdf", "precious"));
    int reports = 0;
    const QString error = ui::runJob(&bench.window, "Exporting", [&](const Progress& progress) {
      ui::exportRun(bench.record(), {}, {}, ui::Format::Slides, path, [&](double share) {
        auto* dialog = bench.window.findChild<QProgressDialog*>();
        dialog->show();
        if (++reports == 2)
          QTest::mouseClick(dialog->findChild<QAbstractButton*>(), Qt::LeftButton);
        progress(share);
      });
    });
    QCOMPARE(error, "");
    QCOMPARE(reports, 2);
    QCOMPARE(files.read("old.pdf"), "precious");
  }
};

LOCKLAB_TEST(FilesTest)
#include "files_test.moc"
