#include <QJsonDocument>
#include <QTest>

#include "core/formats/jepsen.h"
#include "tests/formats/samples.h"
#include "tests/support/command.h"
#include "tests/support/registry.h"
#include "tests/support/support.h"

using namespace locklab;
using namespace locklab::test;

namespace {

/// What some finding of the case must say.
QString causeOf(const QString& name) {
  static const QMap<QString, QString> causes{
      {"failover-loses-lock", "The server lost worker 1's lock in a restart or failover"},
      {"getset-fast-clock", "Worker 2's clock was ahead"},
      {"mutex-two-processes", "are in different processes"},
      {"mysql-table-holder-killed", "Worker 1 died with the lock, which has no expiry"},
      {"redlock-node-forgets", "The server lost worker 1's lock in a restart or failover"},
      {"setnx-loser-deletes-lock",
       "Worker 2 failed to get the lock, then deleted worker 1's at 0."},
      {"spin-killed-before-expire", "Worker 1 died with the lock, which has no expiry"},
      {"watchdog-paused", "Worker 1 was paused past its TTL"},
      {"zk-article-missed-release", "The lock is free, but nothing will wake worker 2."},
      {"zk-article-shared-latch", "The lock is free, but nothing will wake worker 2."},
      {"zk-naive-orphan", "Worker 1 waits behind lock-0000, an orphan that it made itself"},
  };
  return causes.value(name);
}

void checkPictures(const Shell& shell, const Report& report) {
  for (const QString picture : {"run.svg", "run.png", "run.pdf", "run.html"}) {
    // A long run's player would take many seconds, so it is made of the run's start.
    const bool isLong = report.events > 400 && picture == "run.html";
    const QStringList extent = isLong ? QStringList{"--to", "50us"} : QStringList{};
    QCOMPARE(shell.run(QStringList{"export", "run.locklab", picture} + extent).status, 0);
  }
  QCOMPARE(execute("xmllint", {"--noout", shell.path("run.svg")}).status, 0);
  QVERIFY(execute("pdftotext", {shell.path("run.pdf"), "-"})
              .out.contains(report.scenario.title.c_str()));
  QVERIFY(shell.read("run.png").startsWith("\x89PNG"));
  QVERIFY(shell.read("run.html").contains("\"picture\":"));
}

void checkRewritten(const Shell& shell, const RunRecord& run) {
  const std::string path = shell.path("again.locklab").toStdString();
  RecordingWriter writer{path, run.header()};
  appendAsARun(writer, eventsOf(run.history()));
  writer.finish({});
  RecordingReader reader{path};
  QVERIFY(readAll(reader) == eventsOf(run.history()));
  QCOMPARE(reader.header().scenario.title, run.header().scenario.title);
}

void checkEdn(const RunRecord& run, Verdict exclusion) {
  if (exclusion == Verdict::None) {
    QCOMPARE(exported(writeEdn, run), "[\n]\n");
    return;
  }
  const RunHeader& header = run.header();
  if (header.isShared() || header.scenario.hasReaders() || header.lockNames.size() > 1) {
    QVERIFY_THROWS_EXCEPTION(InputError, exported(writeEdn, run));
    return;
  }
  const auto judged = [&](Interval interval) {
    return readJepsenText(exported(writeEdn, run, interval), "run.edn").exclusion;
  };
  QCOMPARE(judged({}), exclusion);
  const Duration step = run.history().end() / 8;
  for (Time from{}; from < run.history().end(); from += step) {
    const Time to = from + step;
    QCOMPARE(judged({0s, to}), run.analysis().verdictsAt(to).exclusion);
    const bool overlap = run.timeline().overlap().summary(from, to).highest > 1;
    QCOMPARE(judged({from, to}), overlap ? Verdict::Violated : Verdict::Ok);
  }
}

QJsonObject readByPython(const Shell& shell, const RunRecord& run, Interval interval) {
  const auto save = [&](const char* name, decltype(writeCsv) write) {
    return shell.path(shell.write(name, QByteArray::fromStdString(exported(write, run, interval))));
  };
  const Finished read =
      execute("/usr/bin/python3", {testFile("formats/read_exports.py"), save("run.csv", writeCsv),
                                   save("run.json", writeTrace)});
  if (read.status != 0) qWarning() << read.err;
  return read.json();
}

void checkCsvAndTrace(const Shell& shell, const Played& run, bool eachWakeUpHasARelease) {
  const QJsonObject whole = readByPython(shell, *run.record, {});
  QCOMPARE(whole["title"].toString(), awkwardTitle);
  QCOMPARE(whole["rows"].toInteger(), run.report.events);
  QCOMPARE(whole["holds"].toInteger(), run.state().grants);
  QCOMPARE(whole["faults"].toInteger(), std::ssize(run.events(Kind::FaultFired)));
  QCOMPARE(whole["stock"].toInt(), run.report.stockFinal);
  QVERIFY(whole["flows"].toInteger() <= run.state().wakeUps);
  if (eachWakeUpHasARelease) QCOMPARE(whole["flows"].toInteger(), run.state().wakeUps);

  const History& history = run.record->history();
  const Interval middle{history.end() / 3, history.end() * 2 / 3};
  const QJsonObject part = readByPython(shell, *run.record, middle);
  QCOMPARE(static_cast<std::size_t>(part["rows"].toInteger(-1)),
           history.countUntil(middle.to) - history.countUntil(middle.from - 1ns));
  QCOMPARE(part["from"].toInteger(), middle.from / 1us);
  QVERIFY(part["to"].toInteger() <= middle.to / 1us);
}

}  // namespace

/// Each scenario in tests/cases, played once on real servers, and all that is made of that run.
class CasesTest : public QObject {
  Q_OBJECT
 private slots:
  void itEndsAsExpectedAndCanBeExported_data() { addCaseRows(); }
  void itEndsAsExpectedAndCanBeExported() {
    QFETCH(QString, name);
    const Shell shell;
    const QString scenario = testFile("cases/" + name + ".toml");
    const Finished run = shell.run({"run", scenario, "--json", "--record", "run.locklab"});
    const Finished expected = execute(
        "/usr/bin/python3",
        {testFile("cli/expect.py"), scenario, shell.path(shell.write("report.json", run.out))});
    QVERIFY2(expected.status == 0, expected.out + run.err + run.out.left(1500));
    QVERIFY2(run.out.contains(causeOf(name).toUtf8()), run.out.left(1500));
    QCOMPARE(shell.temporaryFiles(), QStringList{});

    const Finished check = shell.run({"check", "run.locklab", "--json"});
    QCOMPARE(check.out, run.out);
    QCOMPARE(check.status, run.status);

    Played played = openRecording(shell.path("run.locklab"));
    checkPictures(shell, played.report);
    checkEdn(*played.record, played.report.verdicts().exclusion);

    RunHeader retitled = played.record->header();
    retitled.scenario.title = awkwardTitle;
    played.record =
        std::make_unique<RunRecord>(recordOf(retitled, eventsOf(played.record->history())));
    checkRewritten(shell, *played.record);
    checkCsvAndTrace(shell, played, name.contains("zk") && name.endsWith("burst"));
  }
};

LOCKLAB_TEST(CasesTest)
#include "cases_test.moc"
