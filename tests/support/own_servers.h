#pragma once

#include <QString>

#include <list>

#include "backends/servers/private_server.h"
#include "backends/system/loopback.h"

namespace locklab::test {

/// Servers as a user would have them: with logins, and data that is none of the lab's business.

/// In every login. It needs escaping in an address.
inline constexpr auto password = "s3cr@t/pw";
inline constexpr auto escapedPassword = "s3cr%40t%2Fpw";

/// Runs lines in ZooKeeper's own shell, and returns all that it printed.
QString askZooKeeper(int port, const QString& commands);

class OwnServer {
 public:
  virtual ~OwnServer() = default;
  virtual Server kind() const = 0;
  /// With the password.
  virtual QString address() const = 0;
  /// All its names, with the values of the user's own.
  virtual QString contents() const = 0;
  virtual int processId() const = 0;
  /// Sends commands as its administrator, and returns the answer.
  virtual QString administer(const QString& commands) const = 0;
};

/// Redis's user may use only keys and channels under "locklab:", and no admin or dangerous command.
/// ZooKeeper's owns a chroot, and MySQL's one database.
std::unique_ptr<OwnServer> startOwnServer(Server kind);

/// A server that its own program starts with its stock settings, and these. It has no login.
class StockServer {
 public:
  explicit StockServer(Server kind, const std::vector<std::string>& options = {});
  QString address() const;

 private:
  Server kind_;
  PrivateFolder folder_;
  int port_ = findFreePort();
  std::optional<ChildProcess> process_;
};

/// Three ZooKeeper servers.
class Ensemble {
 public:
  Ensemble();
  QString address() const;
  QString addressOfAFollower();
  /// Waits for there to be one, and holds the next election up for `delay`. False if there is none.
  bool killLeader(Duration delay);

 private:
  std::optional<std::size_t> awaitLeader();

  PrivateFolder folder_;
  std::vector<int> ports_;
  std::list<ChildProcess> members_;
};

}  // namespace locklab::test
