#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <filesystem>
#include <fstream>
#include <map>

#include "core/formats/jepsen.h"
#include "tests/formats/samples.h"
#include "tests/support/support.h"

using namespace locklab;
using namespace locklab::test;

namespace {

// Empty, with a warning, if the program fails.
QByteArray outputOf(const QString& program, const QStringList& arguments) {
  QProcess process;
  process.start(program, arguments);
  if (process.waitForFinished(120'000) && process.exitCode() == 0) {
    return process.readAllStandardOutput();
  }
  qWarning() << program << process.errorString() << process.readAllStandardError();
  return {};
}

Verdict judged(const RunRecord& record, Interval interval) {
  return readJepsenText(exported(writeEdn, record, interval), "run.edn").exclusion;
}

}  // namespace

/// Recordings and exports of each scenario in tests/cases, played once on real servers.
class LiveFormatsTest : public QObject {
  Q_OBJECT

  static void addCases() {
    QTest::addColumn<QString>("name");
    for (const QString& name : caseNames()) QTest::newRow(qPrintable(name)) << name;
  }

  QString save(const QString& name, const std::string& text) {
    const QString path = folder_.filePath(name);
    std::ofstream{path.toStdString(), std::ios::binary} << text;
    return path;
  }

  std::string record(const Played& run) {
    const std::string path = folder_.filePath("run.locklab").toStdString();
    RecordingWriter writer{path, run.record->header()};
    appendAsARun(writer, eventsOf(run.record->history()));
    writer.finish(run.report.wall);
    return path;
  }

  QJsonObject readByPython(const RunRecord& run, Interval interval) {
    return QJsonDocument::fromJson(
               outputOf("/usr/bin/python3",
                        {testFile("formats/read_exports.py"),
                         save("run.csv", exported(writeCsv, run, interval)),
                         save("run.json", exported(writeTrace, run, interval))}))
        .object();
  }

  QTemporaryDir folder_;
  std::map<QString, Played> runs_;

 private slots:
  void initTestCase() {
    for (const QString& name : caseNames()) {
      Scenario scenario = caseScenario(name);
      scenario.title = awkwardTitle;
      runs_.emplace(name, playLive(scenario));
    }
    QVERIFY(!runs_.empty());
  }

  void aRecordingGivesTheSameReport_data() { addCases(); }
  void aRecordingGivesTheSameReport() {
    QFETCH(QString, name);
    const Played& run = runs_.at(name);
    RecordingReader reader{record(run)};
    const std::vector<Event> events = readAll(reader);
    QVERIFY(events == eventsOf(run.record->history()));
    const RunRecord read = recordOf(reader.header(), events);
    QCOMPARE(
        toJson(makeReport(read.header(), read.analysis(), read.history().latest(), reader.wall())),
        toJson(run.report));
  }

  void ednGivesTheSameExclusion_data() { addCases(); }
  void ednGivesTheSameExclusion() {
    QFETCH(QString, name);
    const RunRecord& run = *runs_.at(name).record;
    const Verdict exclusion = runs_.at(name).report.verdicts().exclusion;
    if (exclusion == Verdict::None) {
      QCOMPARE(exported(writeEdn, run), "[\n]\n");
      return;
    }
    QCOMPARE(judged(run, {}), exclusion);
    const Duration step = run.history().end() / 8;
    for (Time from{}; from < run.history().end(); from += step) {
      const Time to = from + step;
      QCOMPARE(judged(run, {0s, to}), run.analysis().verdictsAt(to).exclusion);
      const bool overlap = run.timeline().overlap().summary(from, to).highest > 1;
      QCOMPARE(judged(run, {from, to}), overlap ? Verdict::Violated : Verdict::Ok);
    }
  }

  void pythonReadsCsvAndTrace_data() { addCases(); }
  void pythonReadsCsvAndTrace() {
    QFETCH(QString, name);
    const Played& run = runs_.at(name);
    const QJsonObject whole = readByPython(*run.record, {});
    QCOMPARE(whole["title"].toString(), awkwardTitle);
    QCOMPARE(whole["rows"].toInteger(), run.report.events);
    QCOMPARE(whole["holds"].toInteger(), run.state().grants);
    QCOMPARE(whole["faults"].toInteger(), std::ssize(run.events(Kind::FaultFired)));
    QCOMPARE(whole["stock"].toInt(), run.report.stockFinal);
    QVERIFY(whole["flows"].toInteger() <= run.state().wakeUps);
    if (name.contains("zk") && name.endsWith("burst")) {
      QCOMPARE(whole["flows"].toInteger(), run.state().wakeUps);
    }

    const History& history = run.record->history();
    const Interval middle{history.end() / 3, history.end() * 2 / 3};
    const QJsonObject part = readByPython(*run.record, middle);
    QCOMPARE(static_cast<std::size_t>(part["rows"].toInteger(-1)),
             history.countUntil(middle.to) - history.countUntil(middle.from - 1ns));
    QCOMPARE(part["from"].toInteger(), middle.from / 1us);
    QVERIFY(part["to"].toInteger() <= middle.to / 1us);
  }

  void clojureReadsEdn() {
    QStringList arguments{"-cp",
                          "/usr/share/java/clojure.jar:/usr/share/java/spec.alpha.jar:/usr/share/"
                          "java/core.specs.alpha.jar",
                          "clojure.main", testFile("formats/read_history.clj")};
    QString expected;
    for (const auto& [name, run] : runs_) {
      arguments << save(name + ".edn", exported(writeEdn, *run.record));
      const std::int64_t holds = run.state().grants;
      expected += QString{"%1 %2\n"}.arg(holds).arg(holds - std::ssize(run.state().holders));
    }
    QCOMPARE(QString{outputOf("java", arguments)}, expected);
  }

  void aLongRunTakesTwelveBytesAnEventAtMost_data() {
    QTest::addColumn<QString>("recipe");
    for (const char* recipe : {"none", "redis-token", "zk-unordered", "zk-ordered"}) {
      QTest::newRow(recipe) << recipe;
    }
  }
  void aLongRunTakesTwelveBytesAnEventAtMost() {
    QFETCH(QString, recipe);
    const Played run = playLive(scenarioOf("recipe = '" + recipe.toStdString() +
                                           "'\nstock = 1000000\n"
                                           "[workers]\ncount = 8\nrequests = 50\nwork = '1ms'"));
    QVERIFY(std::filesystem::file_size(record(run)) <= 12 * run.record->history().size());
  }
};

QTEST_GUILESS_MAIN(LiveFormatsTest)
#include "live_formats_test.moc"
