#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scenario/duration.h"

namespace locklab {

/// A process that cannot outlive its owner. It is killed when this object goes, and when the
/// thread that started it ends, even by SIGKILL. Ctrl-C at a terminal does not reach it.
class ChildProcess {
 public:
  /// The child's first inherited descriptor gets this number, and the others follow.
  static constexpr int firstInherited = 3;

  struct Exit {
    /// It was ended by a signal that people send, rather than by a fault of its own.
    bool killed;
    std::string description;
  };

  struct Plan {
    /// Begins with the program's full path.
    std::vector<std::string> command;
    std::vector<int> inherited{};
    /// Where it runs and where its output goes, if not as the parent's.
    std::string folder{};
    std::string logPath{};
  };

  explicit ChildProcess(Plan plan);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { kill(); }

  int id() const { return id_; }
  void suspend() const;
  void resume() const;
  /// Returns once it has gone. A process that was already ending keeps its own exit.
  const Exit& kill();
  /// Nothing if it is still running after that long.
  const std::optional<Exit>& waitForExit(Duration longest);

 private:
  void reap(int options);

  int id_ = 0;
  std::optional<Exit> exit_;
};

int ownProcessId();
unsigned ownUserId();
/// The folder of the running program.
std::string ownFolder();

}  // namespace locklab
