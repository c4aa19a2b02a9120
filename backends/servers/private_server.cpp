#include "backends/servers/private_server.h"

#include <fmt/core.h>

#include <QDir>
#include <QRandomGenerator>

#include "backends/servers/server_commands.h"
#include "backends/system/loopback.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

constexpr Duration longestStart = 30s;
constexpr int portsTried = 3;

std::string newPassword() {
  std::array<std::uint32_t, 4> bits{};
  QRandomGenerator::system()->generate(bits.begin(), bits.end());
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", bits[0], bits[1], bits[2], bits[3]);
}

std::string versionAfter(std::string_view label, const std::string& text) {
  const std::size_t found = text.find(label);
  if (found == std::string::npos) return {};
  const std::size_t begin = found + label.size();
  return text.substr(begin, text.find_first_not_of("0123456789.", begin) - begin);
}

}  // namespace

PrivateServer::PrivateServer(Server kind) : kind_(kind), password_(newPassword()) {
  if (kind == Server::MySql) createDataFiles();
  port_ = findFreePort();
  launch();
}

// InnoDB cannot recover from a crash until its new files have once been written out in full.
void PrivateServer::createDataFiles() {
  std::vector<std::string> command = prepareServer(kind_, folder_, 0, "");
  command.emplace_back("--bootstrap");
  ChildProcess creator{{.command = command, .logPath = folder_.filePath("log").toStdString()}};
  if (!creator.waitForExit(longestStart)) failToStart(Error::tr("it did not create its files"));
}

Address PrivateServer::address() const {
  if (kind_ == Server::MySql)
    return {folder_.filePath("socket").toStdString(), 0, "root", "", "locklab", true};
  if (kind_ == Server::ZooKeeper)
    return {fmt::format("{}:{}", loopback, port_), 0, "locklab", password_, "", true,
            folder_.path().toStdString()};
  return {std::string{loopback}, port_, "", password_, "", true, folder_.path().toStdString()};
}

std::string PrivateServer::askRedis(const std::string& commands, Duration patience) const {
  return askLoopback(port_, fmt::format("AUTH {}\r\n{}\r\nQUIT\r\n", password_, commands),
                     patience);
}

void PrivateServer::restart() {
  crash();
  // Redis comes back empty, even if it was once sent a snapshot.
  QFile::remove(folder_.filePath("dump.rdb"));
  launch();
}

void PrivateServer::follow(PrivateServer& primary) {
  askRedis(fmt::format("CONFIG SET masterauth {}\r\nREPLICAOF {} {}", primary.password_, loopback,
                       primary.port_));
  const auto deadline = std::chrono::steady_clock::now() + longestStart;
  while (!askRedis("INFO replication").contains("master_link_status:up") &&
         !primary.process_->waitForExit(0s)) {
    if (process_->waitForExit(1ms) || std::chrono::steady_clock::now() > deadline)
      failToStart(Error::tr("it did not become a replica"));
  }
}

void PrivateServer::stopFollowing() const {
  askRedis("REPLICAOF NO ONE");
}

void PrivateServer::launch() {
  process_.emplace(ChildProcess::Plan{.command = prepareServer(kind_, folder_, port_, password_),
                                      .folder = folder_.path().toStdString(),
                                      .logPath = folder_.filePath("log").toStdString()});
}

// Another program may have taken the port, so the answer must show that the server is this one.
bool PrivateServer::answers(Duration patience) {
  if (process_->waitForExit(0s)) return false;
  if (kind_ == Server::MySql) {
    // Before version 11, the real version stands behind one that is there for old clients.
    const std::string greeting = readGreeting(address().host, patience);
    const std::string upToName = greeting.substr(0, greeting.find("-MariaDB"));
    version_ = upToName.substr(upToName.find_last_not_of("0123456789.") + 1);
    return greeting.contains("MariaDB");
  }
  if (kind_ == Server::Redis) {
    const std::string info = askRedis("INFO server", patience);
    version_ = versionAfter("redis_version:", info);
    return info.contains(fmt::format("process_id:{}\r", process_->id()));
  }
  const std::string folderName = QDir{folder_.path()}.dirName().toStdString();
  if (!askLoopback(port_, "conf", patience).contains(folderName)) return false;
  version_ = versionAfter("version: ", askLoopback(port_, "srvr", patience));
  return true;
}

void PrivateServer::waitUntilReady() {
  const auto deadline = std::chrono::steady_clock::now() + longestStart;
  // A question asked while ZooKeeper starts may never be answered, so each gets little time.
  for (int tries = 1; !answers(100ms);) {
    if (const auto exit = process_->waitForExit(3ms)) {
      if (tries++ == portsTried) failToStart(exit->description);
      // Whoever took the port has been told the password.
      password_ = newPassword();
      port_ = findFreePort();
      launch();
    }
    if (std::chrono::steady_clock::now() > deadline)
      failToStart(Error::tr("no answer in {}", toText(longestStart)));
  }
}

void PrivateServer::failToStart(const std::string& how) const {
  QFile log{folder_.filePath("log")};
  const QByteArray tail = log.open(QFile::ReadOnly) ? log.readAll().trimmed().right(400) : "";
  throw SystemError(Error::tr(
      "The private {} server did not start ({}). Check its installation, or name a running server "
      "with --{}.{}{}",
      productName(kind_), how, nameOf(kind_),
      noteIfDiskIsFull() + (tail.isEmpty() ? "" : Error::tr(" Its log ends:\n")),
      tail.toStdString()));
}

}  // namespace locklab
