#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

#include "tests/support/command.h"
#include "tests/support/registry.h"
#include "tests/support/support.h"

using namespace locklab::test;

namespace {

QStringList comparing(const QString& recipes, const QString& more = {}) {
  return QStringList{"compare",   testFile("cases/basic-zk-ordered-far-worker.toml"),
                     "--recipes", recipes,
                     "--set",     "workers.duration=500ms"} +
         more.split(' ', Qt::SkipEmptyParts);
}

}  // namespace

class CompareCommandTest : public QObject {
  Q_OBJECT
 private slots:
  void theTableAndThePictureSayWhatDiffers() {
    const Shell shell;
    const Finished done = shell.run(comparing("zk-unordered,ZK-Ordered", "--out fair.pdf"));
    QCOMPARE(done.status, 0);
    QVERIFY2(done.out.contains("of grants overtook an earlier request; with zk-ordered, 0%."),
             done.out);
    const QString picture = execute("pdftotext", {shell.path("fair.pdf"), "-"}).out;
    for (const char* part : {"zk-unordered against zk-ordered", "Watches just fired",
                             "Grant rank, by arrival rank", "worker 3, latency 7ms"}) {
      QVERIFY2(picture.contains(part), part);
    }
    QCOMPARE(picture.count('\f'), 6);
    QVERIFY(execute("pdfinfo", {shell.path("fair.pdf")}).out.contains("960 x 540 pts"));
    QCOMPARE(shell.temporaryFiles(), QStringList{});
  }

  void aSweepShowsTheHerdGrowing() {
    const Shell shell;
    const Finished done = shell.run(comparing(
        "zk-unordered,zk-ordered", "--sweep workers.count=2,20 --repeat 2 --json --out sweep.csv"));
    const QJsonArray reports = QJsonDocument::fromJson(done.out).array();
    QCOMPARE(reports.size(), 8);
    const auto wakeUps = [&](int index) {
      return reports[index]["wakeups_per_release"].toDouble();
    };
    QVERIFY(wakeUps(0) <= 1 && wakeUps(4) > 8);
    QVERIFY(wakeUps(1) <= 1 && wakeUps(5) <= 1);
    QCOMPARE(reports[7]["recipe"], "zk-ordered");
    QCOMPARE(reports[7]["sweep_value"], "20");
    QCOMPARE(reports[7]["round"], 2);

    const QList<QByteArray> rows = shell.read("sweep.csv").trimmed().split('\n');
    QCOMPARE(rows.size(), 1 + 4 * (2 + 3));
    QVERIFY(
        rows[0].startsWith("recipe,workers.count,round,exclusion,stock,progress,overtaken_share,"));
    QVERIFY(rows[18].startsWith("zk-ordered,20,median,,,,0.000000,"));
    for (const QByteArray& row : rows) QCOMPARE(row.count(','), rows[0].count(','));
  }

  void aViolationInAnyRunGivesStatusOne() {
    const Shell shell;
    const Finished done = shell.run(comparing("none,redis-token", "--out race.svg"));
    QCOMPARE(done.status, 1);
    QVERIFY2(done.out.contains("none lost updates in 1 of 1 runs."), done.out);
    QCOMPARE(execute("xmllint", {"--noout", shell.path("race.svg")}).status, 0);
  }

  void everyRecipeCanBeCompared() {
    const Shell shell;
    QStringList names;
    for (const QJsonValue recipe :
         QJsonDocument::fromJson(shell.run({"list", "recipes", "--json"}).out).array()) {
      if (!recipe["live_only"].toBool()) names << recipe["name"].toString();
    }
    shell.write("s.toml",
                "recipe = 'none'\nworkers = {count = 2, stagger = '150ms', work = '10ms'}");
    const Finished done = shell.run(
        {"compare", "s.toml", "--recipes", names.join(','), "--json", "--out", "all.pdf"});
    const QJsonArray reports = QJsonDocument::fromJson(done.out).array();
    QCOMPARE(reports.size(), 26);
    const QString picture = execute("pdftotext", {shell.path("all.pdf"), "-"}).out;
    for (const QJsonValue report : reports) {
      QVERIFY(report["sold"].toInt() > 0);
      QVERIFY(picture.contains(report["recipe"].toString()));
    }
  }

  void badStudiesAreRefusedBeforeAnyRun_data() {
    QTest::addColumn<QString>("recipes");
    QTest::addColumn<QString>("more");
    QTest::addColumn<QString>("message");
    const auto row = [](const char* recipes, const char* more, const char* message) {
      QTest::newRow(message) << recipes << more << message;
    };
    row("zk-ordered", "", "expected two or more different recipes");
    row("none,zk-orderd", "", "Did you mean \"zk-ordered\"?");
    row("none,zk-ordered", "--repeat 0", "--repeat");
    row("none,zk-ordered", "--sweep store=redis,zookeeper", "expected a numeric setting");
    row("none,zk-ordered", "--sweep workers.work=1,2", "--sweep: workers.work: expected a time");
    row("none,zk-ordered", "--sweep worker.11.latency=1ms,2ms", "expected a worker from 1 to 10");
    row("none,zk-ordered", "--out x.gif", "ends in .svg, .png, .pdf, .html or .csv");
  }
  void badStudiesAreRefusedBeforeAnyRun() {
    QFETCH(QString, recipes);
    QFETCH(QString, more);
    QFETCH(QString, message);
    // With no server to be found, a run would give status 3.
    Shell shell;
    shell.environment.insert("PATH", shell.path("tmp"));
    const Finished refused = shell.run(comparing(recipes, more));
    QCOMPARE(refused.status, 2);
    QVERIFY2(QString{refused.err}.contains(message), refused.err);
  }
};

LOCKLAB_TEST(CompareCommandTest)
#include "compare_command_test.moc"
