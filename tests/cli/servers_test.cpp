#include <QDir>
#include <QTest>

#include <csignal>

#include "backends/system/loopback.h"
#include "tests/support/command.h"
#include "tests/support/own_servers.h"
#include "tests/support/processes.h"
#include "tests/support/registry.h"

using namespace locklab;
using namespace locklab::test;

namespace {

constexpr auto endlessRun = R"(recipe = "zk-ordered"
  workers = {count = 3, processes = 3, requests = "unlimited", think = "10ms"}
  fault = [{do = "pause", worker = 1, after = "read"}])";

/// Starts `endlessRun`, and returns its two servers and three workers once one of those is stopped.
QList<qint64> startEndless(const Shell& shell, QProcess& process, const QStringList& more = {}) {
  shell.start(process,
              QStringList{"run", shell.write("endless.toml", endlessRun), "--json"} + more);
  const auto isRacing = [&] {
    return std::ranges::any_of(childrenOf(process.processId()),
                               [](qint64 id) { return processState(id) == 'T'; });
  };
  return process.waitForStarted() && QTest::qWaitFor(isRacing, 30'000)
             ? childrenOf(process.processId())
             : QList<qint64>{};
}

}  // namespace

/// What becomes of servers, workers and folders, however a run ends.
class ServersTest : public QObject {
  Q_OBJECT
 private slots:
  void ctrlCLeavesNothingAndStillReports() {
    const Shell shell;
    QProcess process;
    const QList<qint64> children = startEndless(shell, process);
    QCOMPARE(children.size(), 5);
    QCOMPARE(shell.temporaryFiles().size(), 2);
    signalProcess(process.processId(), SIGINT);
    QCOMPARE(finish(process).json()["ended"], "stopped");
    QVERIFY(std::ranges::all_of(children, isGone));
    QCOMPARE(shell.temporaryFiles(), QStringList{});
  }

  void noProcessOutlivesSigkill() {
    const Shell shell;
    QProcess process;
    const QList<qint64> children = startEndless(shell, process);
    QCOMPARE(children.size(), 5);
    process.kill();
    finish(process);
    QTRY_VERIFY(std::ranges::all_of(children, isGone));
  }

  void aServerThatDiesInMidRunGivesStatusThree() {
    const Shell shell;
    QProcess process;
    const QList<qint64> children = startEndless(shell, process);
    killProcess(childrenOf(process.processId(), "ZooKeeperServerMain").value(0));
    const Finished run = finish(process);
    QCOMPARE(run.status, 3);
    QVERIFY2(run.err.contains("The private ZooKeeper server has stopped answering"), run.err);
    QVERIFY(std::ranges::all_of(children, isGone));
    QCOMPARE(shell.temporaryFiles(), QStringList{});
  }

  void aMissingServerSaysWhatToInstall() {
    Shell shell;
    shell.environment.insert("PATH", shell.path("tmp"));
    const Finished redis = shell.run({"run", shell.write("r.toml", "recipe = 'none'")});
    QCOMPARE(redis.status, 3);
    QVERIFY2(redis.err.contains("sudo apt install redis-server"), redis.err);
    const Finished zooKeeper = shell.run({"run", "r.toml", "--set", "store=zookeeper"});
    QCOMPARE(zooKeeper.status, 3);
    QVERIFY2(zooKeeper.err.contains("sudo apt install libzookeeper-java"), zooKeeper.err);
    QCOMPARE(shell.temporaryFiles(), QStringList{});
  }

  void aServerThatFreezesInMidRunGivesNoVerdictOfItsOwn() {
    for (const char* server : {"ZooKeeperServerMain", "redis-server"}) {
      const Shell shell;
      QProcess process;
      const QList<qint64> children =
          startEndless(shell, process, {"--record", "run.locklab", "--set", "lock.session=30s"});
      signalProcess(childrenOf(process.processId(), server).value(0), SIGSTOP);
      const Finished run = finish(process);
      QCOMPARE(run.status, 3);
      QVERIFY2(run.err.contains("has stopped answering"), run.err);
      QVERIFY(std::ranges::all_of(children, isGone));
      const Finished check = shell.run({"check", "run.locklab", "--json"});
      QCOMPARE(check.status, 0);
      QCOMPARE(check.json()["stock"], "unknown");
      QCOMPARE(check.json()["progress"], "unknown");
    }
  }

  void cleanRemovesTheFoldersOfACrashAndSparesThoseInUse() {
    const Shell shell;
    QProcess crashed;
    QProcess alive;
    startEndless(shell, crashed);
    startEndless(shell, alive);
    crashed.kill();
    finish(crashed);
    QDir{shell.path("tmp")}.mkdir("locklab-theirs");
    QCOMPARE(shell.run({"clean", "--json"}).json()["folders_removed"], 2);
    QCOMPARE(shell.temporaryFiles().size(), 3);
    signalProcess(alive.processId(), SIGINT);
    QCOMPARE(finish(alive).json()["ended"], "stopped");
  }

  void othersCannotReadOrChangeThePrivateServers() {
    const Shell shell;
    QProcess process;
    const QList<qint64> children = startEndless(shell, process);
    for (const QString& name : shell.temporaryFiles()) {
      const QString folder = "tmp/" + name;
      QCOMPARE(QFile::permissions(shell.path(folder)) & 0x77, 0);
      const QString settings = shell.read(folder + "/redis.conf") + shell.read(folder + "/zoo.cfg");
      const int port = QRegularExpression{"[pP]ort[ =](\\d+)"}.match(settings).captured(1).toInt();
      if (settings.contains("requirepass")) {
        QVERIFY(askLoopback(port, "DBSIZE\r\nQUIT\r\n", 5s).starts_with("-NOAUTH"));
        const QByteArray secret = settings.section("requirepass ", 1).left(32).toUtf8();
        QCOMPARE(childrenOf(process.processId(), secret), {});
      } else {
        const QString said = askZooKeeper(port, "ls /locklab\ncreate /theirs\ndelete /locklab");
        QVERIFY2(said.count("Insufficient permission") == 3, qPrintable(said));
      }
    }
    signalProcess(process.processId(), SIGINT);
    finish(process);
  }

  void withNoServerTheSimulatorReplayAndDoctorStillWork() {
    Shell shell;
    const QJsonObject all = shell.run({"doctor", "--json"}).json();
    for (const char* server : {"redis", "zookeeper", "mysql"}) QCOMPARE(all[server]["works"], true);
    shell.environment.insert("PATH", shell.path("tmp"));
    const Finished doctor = shell.run({"doctor"});
    QCOMPARE(doctor.status, 0);
    QVERIFY2(doctor.out.contains("sudo apt install redis-server"), doctor.out);
    QCOMPARE(shell.run({"run", "paused", "--engine", "sim", "--record", "a.locklab"}).status, 1);
    QCOMPARE(shell.run({"export", "a.locklab", "a.png"}).status, 0);
  }

  void aLiveRunIsRefusedAtOncePastItsLimits() {
    const Shell shell;
    const Finished crowd = shell.run({"run", "herd", "--set", "workers.count=2001"});
    QCOMPARE(crowd.status, 2);
    QVERIFY2(crowd.err.contains("a live run has at most 2000 workers"), crowd.err);
    const Finished files = execute("bash", {"-c", "ulimit -n 256; exec \"$0\" run no-lock",
                                            QCoreApplication::applicationDirPath() + "/locklab"});
    QCOMPARE(files.status, 3);
    QVERIFY2(files.err.contains("open files, but the limit is 256"), files.err);
  }
};

LOCKLAB_TEST(ServersTest)
#include "servers_test.moc"
