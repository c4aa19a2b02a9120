#pragma once

#include <memory>

#include "backends/servers/address.h"
#include "backends/servers/private_folder.h"
#include "backends/system/child_process.h"

namespace locklab {

/// A Redis, ZooKeeper or MariaDB of the lab's own, which goes with this object. It is on a loopback
/// port with a random password, or on a socket in its private folder. Make it on a thread that
/// outlives it.
class PrivateServer {
 public:
  /// Starts it without waiting. Throws SystemError, saying what to install if it is missing.
  explicit PrivateServer(Server kind);

  /// Throws SystemError, with the end of the server's log, if it does not come up.
  void waitUntilReady();
  bool answers(Duration patience);

  void crash() { process_->kill(); }
  /// Crashes it and starts it again at the same address, without waiting.
  void restart();
  /// Makes a Redis the replica of another, and waits until it is in step or the other has gone.
  void follow(PrivateServer& primary);
  void stopFollowing() const;

  /// Sends lines of commands to a Redis, and returns all its answers.
  std::string askRedis(const std::string& commands, Duration patience = 1s) const;

  Address address() const;
  int port() const { return port_; }
  int processId() const { return process_->id(); }
  /// Known once it has answered.
  const std::string& version() const { return version_; }

 private:
  void createDataFiles();
  void launch();
  [[noreturn]] void failToStart(const std::string& how) const;

  Server kind_;
  std::string password_;
  PrivateFolder folder_;
  int port_ = 0;
  std::string version_;
  std::optional<ChildProcess> process_;
};

}  // namespace locklab
