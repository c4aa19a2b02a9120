#include <QJsonArray>
#include <QTest>

#include "tests/support/command.h"
#include "tests/support/support.h"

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
      {"zk-naive-orphan", "Worker 1 waits behind w1-1-0000, an orphan that it made itself"},
  };
  return causes.value(name);
}

}  // namespace

/// Each scenario in tests/cases: run, recorded, checked and drawn by the real program.
class CasesTest : public QObject {
  Q_OBJECT
 private slots:
  void itEndsAsExpectedAndCanBeExported_data() {
    QTest::addColumn<QString>("name");
    for (const QString& name : caseNames()) QTest::newRow(qPrintable(name)) << name;
  }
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

    // A long run's player would take many seconds, so it is made of the run's start.
    const bool isLong = run.json()["events"].toInt() > 400;
    for (const QString picture : {"run.svg", "run.png", "run.pdf", "run.html"}) {
      const QStringList extent =
          isLong && picture == "run.html" ? QStringList{"--to", "50us"} : QStringList{};
      QCOMPARE(shell.run(QStringList{"export", "run.locklab", picture} + extent).status, 0);
    }
    QCOMPARE(execute("xmllint", {"--noout", shell.path("run.svg")}).status, 0);
    QVERIFY(QString{execute("pdftotext", {shell.path("run.pdf"), "-"}).out}.contains(
        run.json()["title"].toString()));
    QVERIFY(shell.read("run.png").startsWith("\x89PNG"));
    QVERIFY(shell.read("run.html").contains("\"picture\":"));
  }
};

QTEST_GUILESS_MAIN(CasesTest)
#include "cases_test.moc"
