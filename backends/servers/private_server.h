#pragma once

#include <memory>

#include "backends/system/child_process.h"
#include "core/scenario/scenario.h"

class QTemporaryDir;

namespace locklab {

/// A Redis or ZooKeeper of the lab's own: on loopback, a free port and a temporary folder, which
/// all go with this object. Make it on a thread that outlives it.
class PrivateServer {
 public:
  /// Starts it without waiting. Throws SystemError, saying what to install if it is missing.
  explicit PrivateServer(Server kind);
  ~PrivateServer();

  /// Throws SystemError, with the end of the server's log, if it does not come up.
  void waitUntilReady();
  bool answers(Duration patience);

  int port() const { return port_; }
  int processId() const { return process_->id(); }
  /// Known once it has answered.
  const std::string& version() const { return version_; }

 private:
  void launch();
  [[noreturn]] void failToStart(const std::string& how) const;

  Server kind_;
  std::unique_ptr<QTemporaryDir> folder_;
  int port_ = 0;
  std::string version_;
  std::optional<ChildProcess> process_;
};

}  // namespace locklab
