#include "tests/support/own_servers.h"

#include <fmt/core.h>
#include <mysql.h>

#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QTest>

#include "backends/system/loopback.h"
#include "tests/support/command.h"

namespace locklab::test {
namespace {

constexpr auto zooKeeperJar = "/usr/share/java/zookeeper.jar";

std::string java() {
  return QStandardPaths::findExecutable("java").toStdString();
}

std::vector<std::string> zooKeeperCommand(const std::string& mainClass) {
  return {java(), "-Xmx256m", "-XX:-UsePerfData", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
          // Members that find no quorum double their pause, and could stay leaderless for a minute.
          "-Dzookeeper.fastleader.maxNotificationInterval=400", "-cp", zooKeeperJar,
          "org.apache.zookeeper.server." + mainClass, "./zoo.cfg"};
}

class OwnRedis final : public OwnServer {
 public:
  OwnRedis() {
    server_.waitUntilReady();
    server_.askRedis(
        fmt::format("ACL SETUSER lab on >{} ~locklab:* &locklab:* +@all -@admin -@dangerous\r\n"
                    "SET zero mine\r\nSELECT 3\r\nSET stock mine\r\nSET locklab:notes mine",
                    password));
  }
  Server kind() const override { return Server::Redis; }
  QString address() const override {
    return QString{"redis://lab:%1@127.0.0.1:"}.arg(escapedPassword) +
           QString::number(server_.port()) + "/3";
  }
  QString contents() const override {
    QStringList lines =
        QString::fromStdString(
            server_.askRedis("KEYS *\r\nSELECT 3\r\nKEYS *\r\nMGET stock locklab:notes"))
            .split("\r\n");
    lines.sort();
    return lines.join(' ');
  }
  int processId() const override { return server_.processId(); }
  QString administer(const QString& commands) const override {
    return QString::fromStdString(server_.askRedis(commands.toStdString()));
  }

 private:
  PrivateServer server_{Server::Redis};
};

class OwnZooKeeper final : public OwnServer {
 public:
  OwnZooKeeper() {
    server_.waitUntilReady();
    OwnZooKeeper::administer(
        "create /other mine\ncreate /team x auth::cdrwa\ncreate /team/stock mine");
  }
  Server kind() const override { return Server::ZooKeeper; }
  QString address() const override {
    return QString{"lab:%1@127.0.0.1:"}.arg(escapedPassword) + QString::number(server_.port()) +
           "/team";
  }
  QString contents() const override {
    return administer("ls -R /\nget /other\nget /team/stock")
        .split('\n')
        .filter(QRegularExpression{"^(/|mine)"})
        .join(' ');
  }
  int processId() const override { return server_.processId(); }

  QString administer(const QString& commands) const override {
    return askZooKeeper(server_.port(),
                        QString{"addauth digest lab:%1\n"}.arg(password) + commands);
  }

 private:
  PrivateServer server_{Server::ZooKeeper};
};

// What mariadb-install-db does. That script needs programs which the bare server's package lacks.
void createGrantTables(const QStringList& options) {
  QProcess server;
  server.start(
      "/usr/sbin/mariadbd",
      options + QStringList{"--bootstrap", "--innodb-log-file-size=4M", "--debug-no-sync"});
  server.write("CREATE DATABASE mysql;\nUSE mysql;\n");
  // Debian 12's MariaDB has the first, and Debian 13's the second.
  for (const char* path : {"/usr/share/mysql/mysql_system_tables.sql",
                           "/usr/share/mariadb/mariadb_system_tables.sql"}) {
    if (QFile script{path}; script.open(QFile::ReadOnly)) server.write(script.readAll());
  }
  server.closeWriteChannel();
  if (const Finished made = finish(server); made.status != 0) qFatal("%s", made.err.data());
}

class OwnMySql final : public OwnServer {
 public:
  OwnMySql() {
    QDir{folder_.path()}.mkdir("data");
    const std::string data = "--datadir=" + folder_.filePath("data").toStdString();
    const std::string user = ownUserId() == 0 ? "--user=root" : "--skip-name-resolve";
    // A server that starts deletes all temporary tables that it finds, those of other servers too.
    const std::string temporary = "--tmpdir=" + folder_.path().toStdString();
    createGrantTables({"--no-defaults", data.c_str(), temporary.c_str(), user.c_str()});
    folder_.write(
        "init.sql",
        fmt::format("CREATE DATABASE shop;\nCREATE TABLE shop.stock (qty INT) SELECT 7 qty;\n"
                    "CREATE TABLE shop.locklab_notes (id INT);\nCREATE USER lab@'127.0.0.1' "
                    "IDENTIFIED BY '{}';\n"
                    "GRANT ALL ON shop.* TO lab@'127.0.0.1';\n"
                    "CREATE USER admin@localhost;\nGRANT ALL ON *.* TO admin@localhost;\n",
                    password));
    process_.emplace(
        ChildProcess::Plan{.command = {"/usr/sbin/mariadbd", "--no-defaults", data, temporary, user,
                                       "--skip-name-resolve", "--bind-address=127.0.0.1",
                                       fmt::format("--port={}", port_),
                                       "--socket=" + folder_.filePath("socket").toStdString(),
                                       "--init-file=" + folder_.filePath("init.sql").toStdString(),
                                       "--innodb-log-file-size=4M", "--debug-no-sync"},
                           .logPath = folder_.filePath("log").toStdString()});
    if (!QTest::qWaitFor([this] { return !OwnMySql::contents().isEmpty(); }, 30'000))
      qFatal("MariaDB did not start");
  }
  Server kind() const override { return Server::MySql; }
  QString address() const override {
    return QString{"mysql://lab:%1@127.0.0.1:"}.arg(escapedPassword) + QString::number(port_) +
           "/shop";
  }
  QString contents() const override {
    return OwnMySql::administer(
        "SELECT CONCAT(GROUP_CONCAT(table_name ORDER BY table_name), (SELECT qty FROM stock)) "
        "FROM information_schema.tables WHERE table_schema = 'shop'");
  }
  QString administer(const QString& statement) const override {
    const std::unique_ptr<MYSQL, decltype(&mysql_close)> sql{mysql_init(nullptr), mysql_close};
    const my_bool verifies = 0;
    mysql_options(sql.get(), MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &verifies);
    if (mysql_real_connect(sql.get(), "localhost", "admin", "", "shop", 0,
                           qPrintable(folder_.filePath("socket")), 0) == nullptr ||
        mysql_query(sql.get(), qPrintable(statement)) != 0)
      return {};
    const std::unique_ptr<MYSQL_RES, decltype(&mysql_free_result)> rows{
        mysql_store_result(sql.get()), mysql_free_result};
    return rows ? mysql_fetch_row(rows.get())[0] : "done";
  }
  int processId() const override { return process_->id(); }

 private:
  PrivateFolder folder_;
  int port_ = findFreePort();
  std::optional<ChildProcess> process_;
};

}  // namespace

QString askZooKeeper(int port, const QString& commands) {
  QProcess shell;
  shell.start(java().c_str(),
              {"-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "-cp",
               QString{zooKeeperJar} + ":/usr/share/java/commons-cli.jar",
               "org.apache.zookeeper.ZooKeeperMain", "-server", QString{"127.0.0.1:%1"}.arg(port)});
  shell.write((commands + "\nquit\n").toUtf8());
  shell.closeWriteChannel();
  const Finished printed = finish(shell);
  return printed.out + printed.err;
}

std::unique_ptr<OwnServer> startOwnServer(Server kind) {
  if (kind == Server::Redis) return std::make_unique<OwnRedis>();
  if (kind == Server::MySql) return std::make_unique<OwnMySql>();
  return std::make_unique<OwnZooKeeper>();
}

StockServer::StockServer(Server kind, const std::vector<std::string>& options) : kind_(kind) {
  const bool isRedis = kind == Server::Redis;
  std::vector<std::string> command{QStandardPaths::findExecutable("redis-server").toStdString(),
                                   "--bind", "127.0.0.1", "--port", std::to_string(port_)};
  if (!isRedis) {
    folder_.write("zoo.cfg",
                  fmt::format("dataDir=./data\nclientPortAddress=127.0.0.1\nclientPort={}\n"
                              "tickTime=2000\nadmin.enableServer=false\n",
                              port_));
    command = zooKeeperCommand("ZooKeeperServerMain");
  }
  command.insert(command.end(), options.begin(), options.end());
  process_.emplace(ChildProcess::Plan{.command = command,
                                      .folder = folder_.path().toStdString(),
                                      .logPath = folder_.filePath("log").toStdString()});
  const auto serves = [&] {
    return askLoopback(port_, isRedis ? "PING\r\nQUIT\r\n" : "srvr", 200ms)
        .contains(isRedis ? "PONG" : "Mode: ");
  };
  if (!QTest::qWaitFor(serves, 60'000)) qFatal("the server did not start");
}

QString StockServer::address() const {
  return (kind_ == Server::Redis ? "redis://127.0.0.1:" : "127.0.0.1:") + QString::number(port_);
}

Ensemble::Ensemble() {
  constexpr int members = 3;
  // Each has a port for clients, one for its peers, and one for elections.
  while (std::ssize(ports_) < 3L * members) {
    if (const int port = findFreePort(); std::ranges::count(ports_, port) == 0)
      ports_.push_back(port);
  }
  std::string peers;
  for (int i = 0; i < members; ++i)
    peers += fmt::format("server.{}=127.0.0.1:{}:{}\n", i + 1, ports_[members + i],
                         ports_[2 * members + i]);
  for (int i = 0; i < members; ++i) {
    const QString name = QString::number(i + 1);
    QDir{folder_.path()}.mkpath(name + "/data");
    folder_.write(name + "/data/myid", name.toStdString());
    folder_.write(
        name + "/zoo.cfg",
        fmt::format("dataDir=./data\nclientPortAddress=127.0.0.1\nclientPort={}\ntickTime="
                    "500\ninitLimit=20\nsyncLimit=10\n"
                    "forceSync=no\npreAllocSize=1024\nadmin.enableServer=false\n{}",
                    ports_[i], peers));
    members_.emplace_back(
        ChildProcess::Plan{.command = zooKeeperCommand("quorum.QuorumPeerMain"),
                           .folder = folder_.filePath(name).toStdString(),
                           .logPath = folder_.filePath(name + "/log").toStdString()});
  }
  if (!awaitLeader()) qFatal("the ensemble did not start");
}

QString Ensemble::address() const {
  return QString{"127.0.0.1:%1,127.0.0.1:%2,127.0.0.1:%3"}.arg(ports_[0]).arg(ports_[1]).arg(
      ports_[2]);
}

QString Ensemble::addressOfAFollower() {
  return address().section(',', awaitLeader() == 0 ? 1 : 0).section(',', 0, 0);
}

// It waits for the followers too, since two must be left.
std::optional<std::size_t> Ensemble::awaitLeader() {
  std::optional<std::size_t> leader;
  const auto allServe = [&] {
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const std::string status = askLoopback(ports_[i], "srvr", 200ms);
      if (!status.contains("Mode: ")) return false;
      if (status.contains("Mode: leader")) leader = i;
    }
    return true;
  };
  return QTest::qWaitFor(allServe, 60'000) ? leader : std::nullopt;
}

bool Ensemble::killLeader(Duration delay) {
  const std::optional<std::size_t> leader = awaitLeader();
  if (!leader) return false;
  members_.erase(std::next(members_.begin(), static_cast<std::ptrdiff_t>(*leader)));
  members_.front().suspend();
  QTest::qSleep(toMilliseconds(delay));
  members_.front().resume();
  return true;
}

}  // namespace locklab::test
