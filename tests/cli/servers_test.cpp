#include <QTest>

#include <csignal>

#include "backends/servers/private_server.h"
#include "backends/system/loopback.h"
#include "tests/support/command.h"
#include "tests/support/processes.h"

using namespace locklab;
using namespace locklab::test;

namespace {

constexpr auto endless = R"(recipe = "zk-ordered"
  workers = {count = 3, processes = 3, requests = "unlimited", think = "10ms"}
  fault = [{do = "pause", worker = 1, after = "read"}])";

/// Starts `endless`, and returns its two servers and three workers once one of those is stopped.
QList<qint64> startEndless(const Shell& shell, QProcess& process) {
  shell.start(process, {"run", shell.write("endless.toml", endless), "--json"});
  const auto isRacing = [&] {
    return std::ranges::any_of(childrenOf(process.processId()),
                               [](qint64 id) { return processState(id) == 'T'; });
  };
  return process.waitForStarted() && QTest::qWaitFor(isRacing, 30'000)
             ? childrenOf(process.processId())
             : QList<qint64>{};
}

QString addressOf(const PrivateServer& server) {
  return QString{"127.0.0.1:%1"}.arg(server.port());
}

QString askRedis(const PrivateServer& redis, const std::string& command) {
  return QString::fromStdString(askLoopback(redis.port(), command + "\r\nQUIT\r\n", 5s));
}

QString nodeCountOf(const PrivateServer& zooKeeper) {
  return QString::fromStdString(askLoopback(zooKeeper.port(), "srvr", 5s))
      .section("Node count: ", 1)
      .trimmed();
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

  void aFrozenServerOfTheUsersIsNamed() {
    PrivateServer redis{Server::Redis};
    redis.waitUntilReady();
    signalProcess(redis.processId(), SIGSTOP);
    const Shell shell;
    const Finished run = shell.run({"run", shell.write("r.toml", "recipe = 'none'"), "--redis",
                                    "redis://" + addressOf(redis)});
    QCOMPARE(run.status, 3);
    QVERIFY2(run.err.contains("Redis at " + addressOf(redis).toUtf8() + " does not answer"),
             run.err);
  }

  void aServersRefusalIsPassedOn() {
    PrivateServer redis{Server::Redis};
    redis.waitUntilReady();
    askRedis(redis, "CONFIG SET requirepass secret");
    const Shell shell;
    const Finished run = shell.run({"run", shell.write("r.toml", "recipe = 'none'"), "--redis",
                                    "redis://" + addressOf(redis)});
    QCOMPARE(run.status, 3);
    QVERIFY2(run.err.contains("NOAUTH"), run.err);
  }

  void theUsersServersKeepOnlyWhatTheyHad() {
    PrivateServer redis{Server::Redis};
    PrivateServer zooKeeper{Server::ZooKeeper};
    redis.waitUntilReady();
    zooKeeper.waitUntilReady();
    askRedis(redis, "SET stock mine");
    const QString nodes = nodeCountOf(zooKeeper);

    // With no programs to be found, only the named servers can have been used.
    Shell shell;
    shell.environment.insert("PATH", shell.path("tmp"));
    shell.write("stuck.toml", R"(recipe = "none"
      workers = {count = 3, stagger = "50ms"}
      lock.expiry = false
      fault = [{do = "kill", worker = 1, after = "read"}])");
    for (const char* recipe : {"recipe=redis-token", "recipe=zk-unordered", "recipe=zk-ordered"}) {
      const Finished run =
          shell.run({"run", "stuck.toml", "--json", "--set", recipe, "--redis",
                     "redis://" + addressOf(redis), "--zookeeper", addressOf(zooKeeper)});
      QCOMPARE(run.json()["progress"], "violated");
    }
    QCOMPARE(askRedis(redis, "DBSIZE\r\nGET stock"), ":1\r\n$4\r\nmine\r\n+OK\r\n");
    QCOMPARE(nodeCountOf(zooKeeper), nodes);
  }
};

QTEST_GUILESS_MAIN(ServersTest)
#include "servers_test.moc"
