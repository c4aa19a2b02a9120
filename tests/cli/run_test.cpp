#include <QJsonArray>
#include <QJsonDocument>
#include <QStringEncoder>
#include <QTest>

#include "tests/support/command.h"
#include "tests/support/registry.h"
#include "tests/support/support.h"

using namespace locklab::test;

/// The command line's answers and exit statuses.
class RunTest : public QObject {
  Q_OBJECT
 private slots:
  void aCleanRunReportsEveryKey() {
    const Shell shell;
    const Finished run = shell.run({"run", shell.write("锁.toml", "recipe = 'redis-token'"),
                                    "--json", "--engine", "live", "--seed", "7", "--set",
                                    "workers.count=3", "--set", "workers.work=\"1ms\""});
    QCOMPARE(run.status, 0);
    const QJsonObject report = run.json();
    const QString keys =
        "recipe engine seed exclusion stock progress findings stock_initial stock_final sold "
        "sold_out turned_away fenced in_doubt unfinished lost_updates oversold max_holders "
        "foreign_releases "
        "overtaken_share wakeups_per_release commands commands_per_request elapsed_s "
        "requests_per_s wall_s events "
        "workers faults_missed waiting served wait_p50_s wait_p95_s wait_p99_s scenario";
    for (const QString& key : keys.split(' ')) QVERIFY2(report.contains(key), qPrintable(key));
    QCOMPARE(report["seed"], 7);
    QCOMPARE(report["sold"], 3);
    QCOMPARE(report["stock_final"], 47);
    QCOMPARE(report["workers"][2]["grants"], 1);
    QCOMPARE(shell.temporaryFiles(), QStringList{});
  }

  void aViolationGivesStatusOneAndItsCause() {
    const Finished run = Shell{}.run({"run", testFile("cases/basic-redis-work-outlasts-ttl.toml")});
    QCOMPARE(run.status, 1);
    QVERIFY(run.out.contains("Sold 2, had 1: oversold by 1."));
    QVERIFY(run.out.contains("Worker 1 was still at work when its TTL ran out"));
  }

  void strictFailsOnWhatIsNotKnown() {
    const Shell shell;
    shell.write("s.toml", "recipe = 'redis-token'\ntime_limit = '150ms'\nworkers.work = '1s'");
    QCOMPARE(shell.run({"run", "s.toml", "--engine", "sim", "--record", "a.locklab"}).status, 0);
    QCOMPARE(shell.run({"run", "s.toml", "--engine", "sim", "--strict"}).status, 1);
    QCOMPARE(shell.run({"check", "a.locklab", "--strict"}).status, 1);
    QCOMPARE(shell.run({"run", "s.toml", "--engine", "sim", "--strict", "--set", "time_limit=9s"})
                 .status,
             0);
  }

  void aFaultThatNeverFiresIsReported() {
    const QStringList command{"run", testFile("cases/faults-that-never-fire.toml"), "--engine",
                              "sim"};
    const Finished run = Shell{}.run(command);
    QVERIFY2(run.out.contains("never fired"), run.out);
    QVERIFY(
        !Shell{}.run(command + QStringList{"--json"}).json()["faults_missed"].toArray().empty());
  }

  void aRunAtItsTimeLimitSaysWhoWaitedAndWhy() {
    const Shell shell;
    shell.write("s.toml", "recipe = 'redlock'\ntime_limit = '2s'\nworkers.latency = '25ms'");
    const Finished run = shell.run({"run", "s.toml", "--engine", "sim"});
    QVERIFY2(run.out.contains("Worker 1 had waited 2") && run.out.contains("its latency is 25 ms"),
             run.out);
  }

  void utf16IsNamedInOneLine() {
    const Shell shell;
    for (const auto encoding : {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
      for (const auto mark : {QStringEncoder::Flag::WriteBom, QStringEncoder::Flag::Default}) {
        for (const QString name : {"s.toml", "h.edn", "h.json"}) {
          shell.write(name, QStringEncoder{encoding, mark}(u"recipe = 'none'"));
          const Finished run = shell.run({name == "s.toml" ? "run" : "check", name});
          QCOMPARE(run.status, 2);
          QVERIFY2(run.err.count('\n') == 1 && run.err.contains("saved as UTF-16"), run.err);
        }
      }
    }
  }

  void aTitleCannotDriveTheTerminal() {
    const Shell shell;
    const Finished run = shell.run(
        {"run", shell.write("s.toml", "title = \"a\\u001b[2Jb\"\nrecipe = 'none'\nstock = 0")});
    QVERIFY(run.out.startsWith("a [2Jb\n"));
  }

  void badInputGivesStatusTwo_data() {
    QTest::addColumn<QString>("arguments");
    QTest::addColumn<QString>("message");
    const auto row = [](const char* arguments, const char* message) {
      QTest::newRow(arguments) << arguments << message;
    };
    row("run bad.toml", "bad.toml:3: lock.ttl: expected a time");
    row("bad.toml", "bad.toml:3: lock.ttl: expected a time");
    row("run absent.toml", "absent.toml: cannot read this file: No such file");
    row("run .", ".: cannot read this file: Is a directory");
    row("run", "SCENARIO is required");
    row("run good.toml --set workers.cuont=2",
        "--set: workers.cuont: unknown key. Did you mean \"workers.count\"?");
    row("run good.toml --set stock", "--set: expected KEY=VALUE");
    row("run good.toml --seed x", "--seed: seed: expected a whole number");
    row("run good.toml --engine warp", "expected live");
    row("run good.toml --redis localhost:6379",
        "--redis: expected redis://[[USER]:PASSWORD@]HOST[:PORT]");
    row("run good.toml --zookeeper localhost", "--zookeeper: expected [USER:PASSWORD@]HOST:PORT");
    row("run good.toml --mysql mysql://root:secret@localhost", "--mysql: expected mysql://");
    row("run restart.toml --redis redis://127.0.0.1:1", "restart-server needs a private server");
    row("list cakes", "expected recipes");
  }
  void badInputGivesStatusTwo() {
    QFETCH(QString, arguments);
    QFETCH(QString, message);
    const Shell shell;
    shell.write("good.toml", "recipe = 'none'");
    shell.write(
        "restart.toml",
        "recipe = 'redis-token'\nfault = [{do = 'restart-server', server = 'redis', at = '0s'}]");
    shell.write("bad.toml", "recipe = 'none'\n[lock]\nttl = 10");
    const Finished run = shell.run(arguments.split(' '));
    QCOMPARE(run.status, 2);
    QVERIFY2(QString{run.err}.contains(message), run.err);
    QCOMPARE(run.out, "");
  }

  void theWindowNeedsADisplay() {
    const Finished run = Shell{}.run({});
    QCOMPARE(run.status, 3);
    QVERIFY(run.err.contains("no display"));
  }

  void helpVersionAndRecipes() {
    const Shell shell;
    QVERIFY(shell.run({"--version"}).out.startsWith("locklab 0."));
    QVERIFY(shell.run({"run", "--help"}).out.contains("--zookeeper"));
    QVERIFY(shell.run({"list", "recipes"}).out.contains("\nzk-ordered "));
    const QJsonArray recipes =
        QJsonDocument::fromJson(shell.run({"list", "recipes", "--json"}).out).array();
    QCOMPARE(recipes.at(6)["name"], "redis-token");
    QCOMPARE(recipes.size(), 34);
  }

  void noLibraryIsLoadedFromTheCurrentFolder() {
    const Shell shell;
    for (const char* name : {"libstdc++.so.6", "libQt6Core.so.6", "libc.so.6"})
      shell.write(name, "not a library");
    QCOMPARE(shell.run({"list", "recipes"}).status, 0);
  }
};

LOCKLAB_TEST(RunTest)
#include "run_test.moc"
