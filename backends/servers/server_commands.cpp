#include "backends/servers/server_commands.h"

#include <QDir>
#include <QStandardPaths>

#include "backends/system/child_process.h"
#include "backends/system/loopback.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

constexpr auto zooKeeperJar = "/usr/share/java/zookeeper.jar";

// In a file, since other users can read a command line. After a diskless sync, a replica that looks
// linked is sent nothing for up to a second. A lazy expiry is replicated as UNLINK, and so differs
// from a DEL.
constexpr auto redisConfig = R"(bind {0}
port {1}
unixsocket socket
requirepass {2}
save ""
appendonly no
hz 500
repl-diskless-sync no
lazyfree-lazy-expire yes
tcp-backlog 4096
)";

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

std::string findProgram(const char* name, const QStringList& folders = {}) {
  return QStandardPaths::findExecutable(name, folders).toStdString();
}

[[noreturn]] void failAsMissing(Server kind, std::string_view file, std::string_view packages) {
  throw SystemError(Error::tr(
      "{} is not installed: {} was not found. Install it (sudo apt install {}), or name a running "
      "server with --{} or under Servers. The simulator needs no server: choose Simulated in the "
      "window, or pass --engine sim.",
      kind == Server::MySql ? "MariaDB" : productName(kind), file, packages, nameOf(kind)));
}

std::vector<std::string> prepareRedis(const PrivateFolder& folder, int port,
                                      const std::string& password) {
  const std::string program = findProgram("redis-server");
  if (program.empty()) failAsMissing(Server::Redis, "redis-server", "redis-server");
  folder.write("redis.conf", fmt::format(redisConfig, loopback, port, password));
  return {program, "./redis.conf"};
}

std::vector<std::string> prepareZooKeeper(const PrivateFolder& folder, int port) {
  const std::string java = findProgram("java");
  if (java.empty() || !QFile::exists(zooKeeperJar)) {
    failAsMissing(Server::ZooKeeper, java.empty() ? "java" : zooKeeperJar,
                  "libzookeeper-java default-jre-headless");
  }
  folder.write("zoo.cfg", fmt::format(zooKeeperConfig, loopback, port));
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
std::vector<std::string> prepareMariaDb(const PrivateFolder& folder) {
  std::string program = findProgram("mariadbd");
  if (program.empty()) program = findProgram("mariadbd", {"/usr/sbin"});
  if (program.empty()) failAsMissing(Server::MySql, "mariadbd", "mariadb-server-core");
  // A folder is a database.
  QDir{folder.path()}.mkpath("data/locklab");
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
  if (ownUserId() == 0) command.emplace_back("--user=root");
  return command;
}

}  // namespace

std::vector<std::string> prepareServer(Server kind, const PrivateFolder& folder, int port,
                                       const std::string& password) {
  if (kind == Server::MySql) return prepareMariaDb(folder);
  return kind == Server::Redis ? prepareRedis(folder, port, password)
                               : prepareZooKeeper(folder, port);
}

}  // namespace locklab
