#include "backends/servers/private_server.h"

#include <fmt/core.h>

#include <QDir>
#include <QStandardPaths>
#include <QTemporaryDir>

#include "backends/system/loopback.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

constexpr Duration longestStart = 30s;
constexpr int portsTried = 3;
constexpr auto zooKeeperJar = "/usr/share/java/zookeeper.jar";

// Short ticks let sessions be short and expire on time.
constexpr auto zooKeeperConfig = R"(dataDir=data
clientPortAddress={}
clientPort={}
tickTime=50
minSessionTimeout=100
maxSessionTimeout=86400000
maxClientCnxns=0
clientPortListenBacklog=4096
admin.enableServer=false
preAllocSize=1024
forceSync=no
4lw.commands.whitelist=conf,srvr
)";

#define OR_SIMULATE \
  " The simulator needs no server: choose Simulated in the window, or pass --engine sim."

std::string findProgram(const char* name) {
  return QStandardPaths::findExecutable(name).toStdString();
}

std::vector<std::string> redisCommand(int port) {
  const std::string program = findProgram("redis-server");
  if (program.empty()) {
    throw SystemError(
        "Redis is not installed: there is no redis-server on PATH. Install it (sudo apt install "
        "redis-server), or name a running server with --redis redis://HOST:PORT." OR_SIMULATE);
  }
  // After a diskless sync, a replica that looks linked is sent nothing for up to a second.
  return {program,
          "--bind",
          std::string{loopback},
          "--port",
          std::to_string(port),
          "--save",
          "",
          "--appendonly",
          "no",
          "--hz",
          "500",
          "--repl-diskless-sync",
          "no",
          "--tcp-backlog",
          "4096"};
}

std::vector<std::string> zooKeeperCommand(int port, const QString& configPath) {
  const std::string java = findProgram("java");
  if (java.empty() || !QFile::exists(zooKeeperJar)) {
    throw SystemError(
        fmt::format("ZooKeeper is not installed: there is no {}. Install it (sudo apt install "
                    "libzookeeper-java default-jre-headless), or name a running server with "
                    "--zookeeper HOST:PORT." OR_SIMULATE,
                    java.empty() ? "java on PATH" : zooKeeperJar));
  }
  QFile config{configPath};
  const std::string text = fmt::format(zooKeeperConfig, loopback, port);
  if (!config.open(QFile::WriteOnly) || config.write(text.c_str()) < 0 || !config.flush()) {
    throw SystemError(fmt::format("Could not write {}: {}.", configPath.toStdString(),
                                  config.errorString().toStdString()));
  }
  return {java,
          "-Xmx512m",
          "-XX:-UsePerfData",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-Djava.net.preferIPv4Stack=true",
          "-Dzookeeper.jmx.log4j.disable=true",
          "-cp",
          zooKeeperJar,
          "org.apache.zookeeper.server.ZooKeeperServerMain",
          "zoo.cfg"};
}

// It has no passwords, so it listens only on a socket in the private folder.
std::vector<std::string> mariaDbCommand(const QDir& folder) {
  std::string program = findProgram("mariadbd");
  if (program.empty())
    program = QStandardPaths::findExecutable("mariadbd", {"/usr/sbin"}).toStdString();
  if (program.empty()) {
    throw SystemError(
        "MariaDB is not installed: there is no mariadbd. Install it (sudo apt install "
        "mariadb-server-core), "
        "or name a running server with --mysql mysql://HOST/DATABASE." OR_SIMULATE);
  }
  // A folder is a database.
  folder.mkpath("data/locklab");
  // Commits reach the system at once, so they outlive a crash of the server.
  std::vector<std::string> command{program,
                                   "--no-defaults",
                                   "--skip-grant-tables",
                                   "--skip-networking",
                                   "--datadir=" + folder.filePath("data").toStdString(),
                                   "--socket=" + folder.filePath("socket").toStdString(),
                                   "--tmpdir=" + folder.path().toStdString(),
                                   "--innodb-log-file-size=4M",
                                   "--innodb-buffer-pool-size=32M",
                                   "--innodb-flush-log-at-trx-commit=2",
                                   "--innodb-stats-persistent=0",
                                   "--innodb-use-native-aio=0",
                                   "--debug-no-sync",
                                   "--max-connections=5000",
                                   "--back-log=4096"};
  if (isRoot()) command.emplace_back("--user=root");
  return command;
}

std::string versionAfter(std::string_view label, const std::string& text) {
  const std::size_t found = text.find(label);
  if (found == std::string::npos) return {};
  const std::size_t begin = found + label.size();
  return text.substr(begin, text.find_first_not_of("0123456789.", begin) - begin);
}

}  // namespace

PrivateServer::PrivateServer(Server kind)
    : kind_(kind),
      folder_(std::make_unique<QTemporaryDir>(QDir::temp().absoluteFilePath("locklab-XXXXXX"))) {
  if (!folder_->isValid()) {
    throw SystemError(
        fmt::format("Could not make a folder in {}: {}. Set TMPDIR to a writable one.",
                    QDir::tempPath().toStdString(), folder_->errorString().toStdString()));
  }
  if (kind == Server::MySql) createDataFiles();
  port_ = findFreePort();
  launch();
}

PrivateServer::~PrivateServer() = default;

// InnoDB cannot recover from a crash until its new files have once been written out in full.
void PrivateServer::createDataFiles() {
  std::vector<std::string> command = mariaDbCommand(folder_->path());
  command.emplace_back("--bootstrap");
  ChildProcess creator{{.command = command, .logPath = folder_->filePath("log").toStdString()}};
  if (!creator.waitForExit(longestStart)) failToStart("it did not create its files");
}

Address PrivateServer::address() const {
  if (kind_ == Server::MySql)
    return {folder_->filePath("socket").toStdString(), 0, "root", "", "locklab"};
  if (kind_ == Server::ZooKeeper) return {fmt::format("{}:{}", loopback, port_)};
  return {std::string{loopback}, port_};
}

void PrivateServer::restart() {
  crash();
  // Redis comes back empty, even if it was once sent a snapshot.
  QFile::remove(folder_->filePath("dump.rdb"));
  launch();
}

void PrivateServer::follow(const PrivateServer& primary) {
  askLoopback(port_, fmt::format("REPLICAOF {} {}\r\nQUIT\r\n", loopback, primary.port_), 1s);
  const auto deadline = std::chrono::steady_clock::now() + longestStart;
  while (askLoopback(port_, "INFO replication\r\nQUIT\r\n", 1s).find("master_link_status:up") ==
         std::string::npos) {
    if (process_->waitForExit(1ms) || std::chrono::steady_clock::now() > deadline)
      failToStart("it did not become a replica");
  }
}

void PrivateServer::stopFollowing() const {
  askLoopback(port_, "REPLICAOF NO ONE\r\nQUIT\r\n", 1s);
}

void PrivateServer::launch() {
  process_.emplace(ChildProcess::Plan{
      .command = kind_ == Server::MySql   ? mariaDbCommand(folder_->path())
                 : kind_ == Server::Redis ? redisCommand(port_)
                                          : zooKeeperCommand(port_, folder_->filePath("zoo.cfg")),
      .folder = folder_->path().toStdString(),
      .logPath = folder_->filePath("log").toStdString()});
}

// Another program may have taken the port, so the answer must show that the server is this one.
bool PrivateServer::answers(Duration patience) {
  if (process_->waitForExit(0s)) return false;
  if (kind_ == Server::MySql) {
    // MariaDB's greeting has its version behind one that is there for old clients.
    const std::string greeting = readGreeting(address().host, patience);
    version_ = versionAfter("5.5.5-", greeting);
    return greeting.find("MariaDB") != std::string::npos;
  }
  if (kind_ == Server::Redis) {
    const std::string info = askLoopback(port_, "INFO server\r\nQUIT\r\n", patience);
    version_ = versionAfter("redis_version:", info);
    return info.find(fmt::format("process_id:{}\r", process_->id())) != std::string::npos;
  }
  const std::string folderName = QDir{folder_->path()}.dirName().toStdString();
  if (askLoopback(port_, "conf", patience).find(folderName) == std::string::npos) return false;
  version_ = versionAfter("version: ", askLoopback(port_, "srvr", patience));
  return true;
}

void PrivateServer::waitUntilReady() {
  const auto deadline = std::chrono::steady_clock::now() + longestStart;
  // A question asked while ZooKeeper starts may never be answered, so each gets little time.
  for (int tries = 1; !answers(100ms);) {
    if (const auto exit = process_->waitForExit(3ms)) {
      if (tries++ == portsTried) failToStart(exit->description);
      port_ = findFreePort();
      launch();
    }
    if (std::chrono::steady_clock::now() > deadline)
      failToStart("no answer in " + toText(longestStart));
  }
}

void PrivateServer::failToStart(const std::string& how) const {
  QFile log{folder_->filePath("log")};
  const QByteArray tail = log.open(QFile::ReadOnly) ? log.readAll().trimmed().right(400) : "";
  throw SystemError(fmt::format(
      "The private {} server did not start ({}). Check its installation, or name a running server "
      "with --{}.{}{}",
      productName(kind_), how, nameOf(kind_), tail.isEmpty() ? "" : " Its log ends:\n",
      tail.toStdString()));
}

}  // namespace locklab
