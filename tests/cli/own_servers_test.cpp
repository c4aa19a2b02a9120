#include "tests/support/own_servers.h"

#include <QTest>

#include <csignal>

#include "backends/servers/address.h"
#include "backends/system/loopback.h"
#include "backends/system/resolver.h"
#include "core/recording/recording_reader.h"
#include "core/scenario/errors.h"
#include "tests/support/command.h"
#include "tests/support/processes.h"
#include "tests/support/registry.h"
#include "tests/support/support.h"

using namespace locklab;
using namespace locklab::test;

namespace {

constexpr auto endless = R"(recipe = "none"
  workers = {count = 3, processes = 3, requests = "unlimited", work = "20ms"}
  stock = 100000)";

/// Two recipes for the server. The first has the most kinds of name.
QStringList recipesOf(Server server) {
  return server == Server::Redis       ? QStringList{"redis-queue", "redis-watchdog"}
         : server == Server::ZooKeeper ? QStringList{"zk-handoff", "zk-unordered"}
                                       : QStringList{"mysql-table", "mysql-for-update"};
}

QString flagOf(Server server) {
  return QString{"--"} + nameOf(server).data();
}

void addServerRows() {
  QTest::addColumn<Server>("kind");
  for (const Server kind : nameableServers)
    QTest::newRow(std::string{nameOf(kind)}.c_str()) << kind;
}

std::unique_ptr<OwnServer> startRowsServer() {
  QFETCH(Server, kind);
  return startOwnServer(kind);
}

/// With no programs to be found, only the named server can have been used.
struct Visitor : Shell {
  explicit Visitor(const OwnServer& server) : own(server) {
    environment.insert("PATH", path("tmp"));
    environment.insert("LOCKLAB_" + flagOf(server.kind()).mid(2).toUpper(), server.address());
    write("endless.toml", endless);
  }

  QStringList command(const QString& file, const QString& recipe) const {
    return {"run",
            file,
            "--json",
            "--set",
            "recipe=" + recipe,
            "--set",
            "store=" + flagOf(own.kind()).mid(2)};
  }

  /// Returns once its workers are racing.
  void startEndless(QProcess& process, const QStringList& more = {}) const {
    start(process, command("endless.toml", recipesOf(own.kind()).first()) + more);
    QTRY_COMPARE_WITH_TIMEOUT(childrenOf(process.processId()).size(), 3, 30'000);
  }

  const OwnServer& own;
};

}  // namespace

class OwnServersTest : public QObject {
  Q_OBJECT
 private slots:
  void theyKeepOnlyWhatTheyHadHoweverARunEnds_data() { addServerRows(); }
  void theyKeepOnlyWhatTheyHadHoweverARunEnds() {
    const auto server = startRowsServer();
    const QString before = server->contents();
    QVERIFY2(before.contains("stock"), qPrintable(before));
    const Visitor shell{*server};
    shell.write("clean.toml", "recipe = 'none'\nworkers.work = '5ms'");
    shell.write("stuck.toml", R"(recipe = "none"
        workers = {count = 3, stagger = "100ms"}
        lock.expiry = false
        fault = [{do = "pause", worker = 1, after = "read"}])");
    for (const QString& recipe : recipesOf(server->kind())) {
      const Finished clean = shell.run(shell.command("clean.toml", recipe));
      QVERIFY2(clean.json()["sold"] == 5, clean.err);
      QCOMPARE(shell.run(shell.command("stuck.toml", recipe)).json()["progress"], "violated");
    }
    QProcess process;
    shell.startEndless(process);
    QVERIFY(server->contents() != before);
    signalProcess(process.processId(), SIGINT);
    QCOMPARE(finish(process).json()["ended"], "stopped");
    QCOMPARE(server->contents(), before);
  }

  void aSampledRunBlamesOnlyWhatIsCertain() {
    const auto server = startOwnServer(Server::Redis);
    const Visitor shell{*server};
    const Finished race = shell.run({"run", testFile("cases/nobody-outside.toml"), "--json"});
    QCOMPARE(race.json()["exclusion"], "violated");
    QVERIFY2(!race.out.contains("outside the lab"), race.out);
    const Finished slow = shell.run({"run", testFile("cases/setnx-loser-deletes-lock.toml")});
    QVERIFY2(slow.out.contains("Worker 2 failed to get the lock, then deleted worker 1's"),
             slow.out);
  }

  void cleanRemovesACrashedRunAndSparesALiveOne_data() { addServerRows(); }
  void cleanRemovesACrashedRunAndSparesALiveOne() {
    const auto server = startRowsServer();
    const QString before = server->contents();
    const Visitor shell{*server};
    QProcess alive;
    shell.startEndless(alive);
    QProcess crashed;
    shell.startEndless(crashed);
    crashed.kill();
    finish(crashed);

    const auto clean = [&] {
      return shell.run({"clean", "--json"}).json()[flagOf(server->kind()).mid(2)].toObject();
    };
    // Until the crashed run's last heartbeat has lapsed, by when the other's first has too.
    QJsonObject done;
    QVERIFY(QTest::qWaitFor([&] { return (done = clean())["removed"] != 0; }, 30'000));
    QCOMPARE(done, (QJsonObject{{"removed", 1}, {"spared", 1}}));

    signalProcess(alive.processId(), SIGINT);
    const Finished run = finish(alive);
    QVERIFY2(run.json()["stock"] == "ok", run.err);
    QCOMPARE(server->contents(), before);
  }

  void aPasswordIsNowhereToBeRead_data() { addServerRows(); }
  void aPasswordIsNowhereToBeRead() {
    const auto server = startRowsServer();
    const Visitor shell{*server};
    QProcess process;
    shell.startEndless(process,
                       {flagOf(server->kind()), server->address(), "--record", "a.locklab"});
    QByteArray seen;
    for (const qint64 id : childrenOf(process.processId()) + QList{process.processId()}) {
      for (const QString part : {"cmdline", "environ"})
        seen += shell.read(QString{"/proc/%1/"}.arg(id) + part);
    }
    QVERIFY(seen.contains("lab:***"));
    QTRY_VERIFY_WITH_TIMEOUT(!shell.read("a.locklab").isEmpty(), 30'000);
    signalProcess(process.processId(), SIGINT);
    const Finished run = finish(process);
    const RunHeader header = RecordingReader{shell.path("a.locklab").toStdString()}.header();
    QCOMPARE(shell.run({"export", "a.locklab", "a.svg"}).status, 0);
    seen += run.out + run.err + header.servers.c_str() + shell.read("a.svg");
    for (const QStringList& mistake :
         {QStringList{"check", "a.locklab", server->address()},
          {"doctor", flagOf(server->kind()), server->address() + "/x//"}})
      seen += shell.run(mistake).err;
    QVERIFY2(!seen.contains("s3cr"), seen.mid(seen.indexOf("s3cr") - 60, 120));
  }

  void eachKindOfFailureHasItsOwnMessage_data() { addServerRows(); }
  void eachKindOfFailureHasItsOwnMessage() {
    const auto server = startRowsServer();
    const Visitor shell{*server};
    const auto errorWith = [&](const QString& address) {
      return shell.run(shell.command("endless.toml", "none") << flagOf(server->kind()) << address);
    };
    const Finished wrong = errorWith(server->address().replace("s3cr", "wrong"));
    QCOMPARE(wrong.status, 3);
    QVERIFY2(wrong.err.contains("refused access. Check the user, the password"), wrong.err);
    const Finished absent = errorWith(server->address().replace(
        QRegularExpression{":\\d+/"}, QString{":%1/"}.arg(findFreePort())));
    QCOMPARE(absent.status, 3);
    QVERIFY2(absent.err.contains("does not answer"), absent.err);
    const Finished tls =
        errorWith(server->kind() == Server::Redis ? server->address().replace("redis:", "rediss:")
                                                  : server->address() + "?ssl=true");
    QCOMPARE(tls.status, 2);
    QVERIFY2(tls.err.contains("asks for TLS"), tls.err);
  }

  void aHostNameThatDoesNotResolveIsNamed() {
    QVERIFY(checkNames({"no..name", "localhost"}, 5s, [] { return false; }).empty());
    QVERIFY(!checkNames({"no..name"}, 5s, [] { return false; }).empty());
  }

  void waitingForAFrozenServerCanBeCancelled_data() { addServerRows(); }
  void waitingForAFrozenServerCanBeCancelled() {
    const auto server = startRowsServer();
    const Visitor shell{*server};
    signalProcess(server->processId(), SIGSTOP);
    const auto thaw = qScopeGuard([&] { signalProcess(server->processId(), SIGCONT); });
    QProcess process;
    shell.start(process, shell.command("endless.toml", "none"));
    QTRY_VERIFY_WITH_TIMEOUT(catchesSignal(process.processId(), SIGINT), 30'000);
    signalProcess(process.processId(), SIGINT);
    const Finished run = finish(process);
    QVERIFY2(run.json()["ended"] == "stopped", run.err);
  }

  void aFaultOnTheServerIsRefused() {
    const Finished run = Visitor{*startOwnServer(Server::Redis)}.run({"run", "more-servers"});
    QCOMPARE(run.status, 2);
    QVERIFY2(run.err.contains("cut-replica needs a private server"), run.err);
  }

  void anAddressIsReadAsPeopleWriteIt() {
    QCOMPARE(textWithoutPassword(Server::Redis,
                                 parseAddress(Server::Redis, " redis://a%40b:p@[::1] ", "it")),
             "redis://a%40b@[::1]:6379");
    QCOMPARE(parseAddress(Server::Redis, "redis://:p%23@[::1]/2", "it").password, "p#");
    QCOMPARE(parseAddress(Server::ZooKeeper, "me:a@b@h:1, g:2/x", "it").password, "a@b");
    QCOMPARE(textWithoutPassword(Server::ZooKeeper,
                                 parseAddress(Server::ZooKeeper, "me:pw@h:1, g:2/x", "it")),
             "me@h:1,g:2/x");
    for (const char* wrong :
         {"host:6379", "redis://h/db", "redis://:p#w@h", "redis://h:0", "mysql://h/1"})
      QVERIFY_THROWS_EXCEPTION(InputError, parseAddress(Server::Redis, wrong, "it"));
  }
};

LOCKLAB_TEST(OwnServersTest)
#include "own_servers_test.moc"
