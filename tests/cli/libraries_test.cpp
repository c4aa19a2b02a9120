#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

#include <csignal>

#include "tests/support/command.h"
#include "tests/support/processes.h"
#include "tests/support/registry.h"
#include "tests/support/support.h"

using namespace locklab::test;

namespace {

QString bashDriver() {
  return "bash '" + testFile("cli/bash_driver.sh") + "'";
}

Finished runDriver(const Shell& shell, const QString& command, const QByteArray& settings = {}) {
  return shell.run({"run", shell.write("own.toml", "recipe = 'redis-driver'\n" + settings),
                    "--driver", command, "--json", "--record", "run.locklab"});
}

/// A driver's lines up to time 0, for one that uses no server.
constexpr auto warmUp =
    "echo locklab ready; read l; echo locklab granted; read l; echo locklab released; ";

}  // namespace

/// Real lock libraries and users' drivers, through the command line.
class LibrariesTest : public QObject {
  Q_OBJECT
 private slots:
  void itEndsAsExpected_data() {
    QTest::addColumn<QString>("scenario");
    for (const QFileInfo& file : QDir{testFile("cases/libraries")}.entryInfoList({"*.toml"}))
      QTest::newRow(qPrintable(file.baseName())) << file.filePath();
  }
  void itEndsAsExpected() {
    QFETCH(QString, scenario);
    const Shell shell;
    const Finished run = shell.run({"run", scenario, "--json", "--record", "run.locklab"});
    const Finished expected = execute(
        "/usr/bin/python3",
        {testFile("cli/expect.py"), scenario, shell.path(shell.write("report.json", run.out))});
    QVERIFY2(expected.status == 0, expected.out + expected.err + run.err + run.out.left(2500));
    QVERIFY(run.json()["library"].toString().contains('.'));
    QCOMPARE(shell.run({"check", "run.locklab", "--json"}).out, run.out);
    QCOMPARE(shell.temporaryFiles(), QStringList{});
  }

  void aThousandContendedRequestsHaveNoFalseFinding_data() {
    QTest::addColumn<QString>("library");
    for (const char* name :
         {"lib-redis-py", "lib-node-redlock", "lib-redis-semaphore", "lib-kazoo", "lib-curator"})
      QTest::newRow(name) << name;
  }
  void aThousandContendedRequestsHaveNoFalseFinding() {
    QFETCH(QString, library);
    const Shell shell;
    const Finished run = shell.run(
        {"run", "--json", shell.write("race.toml", "recipe = '" + library.toUtf8() + "'\n" + R"(
                     stock = 1000
                     time_limit = "100s"
                     workers = { count = 4, requests = 250, work = "0ms" }
                     lock = { session = "10s" })")});
    QVERIFY2(run.status == 0, run.err + run.out.left(1500));
    QCOMPARE(run.json()["sold"].toInt(), 1000);
    QCOMPARE(run.json()["errors"].toInt(-1), 0);
    // A poller can really be passed over.
    for (const QJsonValue finding : run.json()["findings"].toArray())
      QVERIFY(finding["kind"] == "starved" && library != "lib-kazoo" && library != "lib-curator");
  }

  void aDriverWrittenFromTheManualHasEventsTokensAndExports() {
    const Shell shell;
    const Finished run = runDriver(shell, bashDriver(), R"(
      workers = { count = 3, requests = 2, work = "20ms", processes = 2 }
      lock = { fencing = true })");
    QVERIFY2(run.status == 0, run.err + run.out.left(1500));
    QCOMPARE(run.json()["sold"].toInt(), 6);
    QVERIFY(run.json()["library"].toString().startsWith("bash "));
    QVERIFY(!shell.read("run.locklab").contains("bash_driver") && !run.out.contains("bash_driver"));
    for (const char* file : {"run.csv", "run.json", "run.edn", "run.svg"})
      QCOMPARE(shell.run({"export", "run.locklab", file}).status, 0);
    QCOMPARE(shell.run({"check", "run.edn"}).status, 0);
    const QByteArray log = shell.read("run.csv");
    for (const char* text :
         {"SET mine:lock w9-9-2 nx px 10000", "a word on mutex", "DEL mine:lock"})
      QVERIFY2(log.contains(text), text);
    QVERIFY(!log.contains("WarmUp") && !log.contains("PUBLISH") && !log.contains("AUTH"));
  }

  void aCarelessReleaseIsBlamedOnItsAuthor() {
    const Shell shell;
    const Finished run = runDriver(shell, bashDriver() + " careless", R"(
      workers = { count = 2, stagger = "200ms", work = "3s" }
      worker = [{ id = 1, work = "2s" }]
      fault = [{ do = "expire", worker = 1, at = "1s" }])");
    QCOMPARE(run.json()["foreign_releases"].toInt(), 1);
    QVERIFY2(run.out.contains("Worker 1 removed worker 2's lock"), run.out.left(1500));
  }

  void aFaultCountsOnlyItsCommand_data() {
    QTest::addColumn<QString>("fault");
    QTest::addColumn<QByteArray>("lost");
    QTest::newRow("first") << "" << QByteArray{"SET"};
    QTest::newRow("second") << ", nth = 2" << QByteArray{"INCR"};
    QTest::newRow("by verb") << ", command = 'INCR'" << QByteArray{"INCR"};
    QTest::newRow("never sent") << ", command = 'INCR', nth = 2" << QByteArray{};
  }
  void aFaultCountsOnlyItsCommand() {
    QFETCH(QString, fault);
    QFETCH(QByteArray, lost);
    const Shell shell;
    const Finished run = runDriver(
        shell, bashDriver(),
        "workers.count = 1\nfault = [{ do = 'lose-request', worker = 1, before = 'acquire'" +
            fault.toUtf8() + " }]");
    QCOMPARE(run.json()["faults_missed"].toArray().size(), lost.isEmpty() ? 1 : 0);
    shell.run({"export", "run.locklab", "run.csv"});
    for (const QByteArray& line : shell.read("run.csv").split('\n')) {
      if (line.contains("connection lost") && line.contains(lost + ' ')) lost.clear();
    }
    QCOMPARE(lost, "");
  }

  void aBadDriverEndsTheRunWithItsLastOutput_data() {
    QTest::addColumn<QString>("command");
    QTest::addColumn<QStringList>("words");
    QTest::newRow("missing") << "no-such-driver"
                             << QStringList{"exit status 127", "no-such-driver"};
    QTest::newRow("silent") << "echo hm; sleep 100" << QStringList{"locklab ready", "hm"};
    QTest::newRow("flooding") << "yes spam" << QStringList{"floods", "spam"};
    QTest::newRow("one endless line") << "cat /dev/zero" << QStringList{"floods"};
    QTest::newRow("crashing") << "echo oops >&2; kill -SEGV $$"
                              << QStringList{"Segmentation fault", "oops"};
    QTest::newRow("out of turn") << "echo locklab ready; echo locklab released; sleep 100"
                                 << QStringList{"locklab released", "not been asked"};
    QTest::newRow("throwing") << "echo locklab ready; read l; echo locklab error no luck; sleep 100"
                              << QStringList{"could not take", "no luck"};
  }
  void aBadDriverEndsTheRunWithItsLastOutput() {
    QFETCH(QString, command);
    QFETCH(QStringList, words);
    const Finished run = runDriver(Shell{}, command, "workers.count = 1");
    QCOMPARE(run.status, 3);
    for (const QString& word : words) QVERIFY2(run.err.contains(word.toUtf8()), run.err);
  }

  void anExitIsADeathAndSilenceIsStuck() {
    const Shell shell;
    const QByteArray settings = "workers.count = 1\nlock.ttl = '1s'";
    const Finished exited =
        runDriver(shell, QString{warmUp} + "read l; echo farewell; exit 7", settings);
    QCOMPARE(exited.json()["unfinished"].toInt(), 1);
    QVERIFY2(exited.out.contains("exit status 7: farewell"), exited.out.left(1500));

    const Finished silent =
        runDriver(shell, QString{warmUp} + "read l; echo locklab granted; sleep 100", settings);
    QCOMPARE(silent.json()["progress"], "violated");
    QVERIFY2(silent.out.contains("has not answered “release”"), silent.out.left(1500));
  }

  void noProcessOutlivesTheLab_data() {
    QTest::addColumn<int>("signal");
    QTest::addColumn<int>("processes");
    QTest::newRow("SIGKILL") << SIGKILL << 0;
    QTest::newRow("SIGKILL, in processes") << SIGKILL << 2;
    QTest::newRow("SIGINT") << SIGINT << 0;
  }
  void noProcessOutlivesTheLab() {
    QFETCH(int, signal);
    QFETCH(int, processes);
    const Shell shell;
    const QString scenario = shell.write("own.toml", QString{R"(
      recipe = "redis-driver"
      workers = { count = 2, processes = %1 }
      fault = [{ do = "pause", worker = 1, at = "0ms", for = "50s" }])"}
                                                         .arg(processes)
                                                         .toUtf8());
    QProcess lab;
    shell.start(lab,
                {"run", scenario, "--driver",
                 "sleep 100 & echo $! >>ids; setsid sleep 100 & echo $! >>ids; echo $$ >>ids; " +
                     QString{warmUp} + "exec sleep 100"});
    const auto ids = [&] { return shell.read("ids").trimmed().split('\n'); };
    const auto countIn = [&](char state) {
      return std::ranges::count(ids(), state,
                                [](const QByteArray& id) { return processState(id.toLongLong()); });
    };
    QTRY_VERIFY_WITH_TIMEOUT(ids().size() == 6 && countIn('T') >= 2, 30'000);
    signalProcess(lab.processId(), signal);
    finish(lab);
    for (const QByteArray& id : ids()) QTRY_VERIFY(isGone(id.toLongLong()));
  }

  void whatADriverCannotDoIsRefusedWithTheReason_data() {
    QTest::addColumn<QByteArray>("toml");
    QTest::addColumn<QStringList>("arguments");
    QTest::addColumn<QByteArray>("reason");
    const auto row = [](const char* name, const char* toml, const QStringList& arguments,
                        const char* reason) {
      QTest::newRow(name) << QByteArray{toml} << arguments << QByteArray{reason};
    };
    constexpr auto kazoo = "recipe = 'lib-kazoo'";
    row("simulator", kazoo, {"run", "--engine", "sim"},
        "a.toml:1: recipe: \"lib-kazoo\" is a real");
    row("explore", kazoo, {"explore"}, "Run it live");
    row("all orders", kazoo, {"explore", "--all"}, "Run it live");
    row("own server", kazoo, {"run", "--zookeeper", "127.0.0.1:1"}, "only on a private server");
    row("no command", "recipe = 'zk-driver'", {"run"}, "--driver");
    row("command in a file", "recipe = 'zk-driver'\ndriver = 'true'", {"run"},
        "driver: unknown key");
    row("unused command", kazoo, {"run", "--driver", "true"}, "--driver: applies only");
    row("permits", "recipe = 'lib-redis-py'\nlock.permits = 2", {"run"}, "no semaphore");
    row("workers", "recipe = 'lib-kazoo'\nworkers.count = 65", {"run"}, "at most 64");
    row("clock",
        "recipe = 'lib-kazoo'\nfault = [{do = 'clock-jump', worker = 1, at = '0s', by = '1s'}]",
        {"run"}, "a clock and leases of its own");
    row("verb",
        "recipe = 'lib-kazoo'\nfault = [{do = 'kill', worker = 1, before = 'read', command = 'a; "
        "b'}]",
        {"run"}, "expected one word");
  }
  void whatADriverCannotDoIsRefusedWithTheReason() {
    QFETCH(QByteArray, toml);
    QFETCH(QStringList, arguments);
    QFETCH(QByteArray, reason);
    const Shell shell;
    const Finished run = shell.run(arguments << shell.write("a.toml", toml));
    QCOMPARE(run.status, 2);
    QVERIFY2(run.err.contains(reason), run.err);
  }

  void theAuditLosesEachOfADriversCalls() {
    const Finished run = Shell{}.run({"audit", "redis-driver", "--driver", bashDriver(), "--json"});
    QVERIFY2(run.status == 0, run.err + run.out.left(1500));
    QStringList lostReplies;
    for (const QJsonValue row : QJsonDocument::fromJson(run.out).array()) {
      const QString check = row["check"].toString();
      if (check == "contention") QCOMPARE(row["outcome"], "ok");
      if (check == "holder-paused") QCOMPARE(row["outcome"], "inherent");
      if (check != "lose-reply") continue;
      QCOMPARE(row["report"]["faults_missed"].toArray().size(), 0);
      // This library never reconnects.
      if (row["call"].toString().contains("acquire")) QCOMPARE(row["outcome"], "error");
      lostReplies << row["call"].toString().section(' ', 0, 2);
    }
    lostReplies.removeDuplicates();
    lostReplies.sort();
    QCOMPARE(lostReplies.join(", "),
             "w1 acquire: INCR, w1 acquire: SET, w1 release: DEL, w1 release: GET, "
             "w2 acquire: INCR, w2 acquire: SET");
  }

  void aLibraryStandsBesideARecipe() {
    const Shell shell;
    const Finished run =
        shell.run({"compare", shell.write("a.toml", "recipe = 'none'\nworkers.work = '10ms'"),
                   "--recipes", "zk-ordered,lib-kazoo", "--out", "both.svg"});
    QVERIFY2(run.status == 0 && run.out.contains("lib-kazoo"), run.err);
    QVERIFY(shell.read("both.svg").contains("lib-kazoo"));
  }

  void theDoctorSaysWhichLibrariesAreThere() {
    Shell shell;
    shell.environment.remove("CLASSPATH");
    const QJsonValue libraries = shell.run({"doctor", "--json"}).json()["libraries"];
    QCOMPARE(libraries.toObject().size(), 6);
    QCOMPARE(libraries["lib-node-redlock"]["detail"], "redlock 4.2.0, ioredis 6.2.0");
    QVERIFY(libraries["lib-curator"]["detail"].toString().startsWith("Curator 5."));
    QCOMPARE(libraries["lib-redisson"]["works"], false);
    QVERIFY(libraries["lib-redisson"]["detail"].toString().contains("CLASSPATH"));
  }
};

LOCKLAB_TEST(LibrariesTest)
#include "libraries_test.moc"
