#pragma once

#include "backends/loop/event_loop.h"
#include "backends/system/child_process.h"
#include "backends/workers/shared_run.h"
#include "core/runtime/worker.h"

namespace locklab {

/// The lab's end of one process's worker threads: a child process, or the app itself.
class Crew {
 public:
  /// `program` is the worker's executable; with none, the threads run inside the app.
  Crew(const SharedRun& run, std::size_t process, const std::string& program, EventLoop& loop);
  ~Crew();

  void send(const Signal& signal);
  /// Writes what `send` has queued, as far as it fits: a stopped process must not stop the lab.
  void flush();
  /// Tells the threads to end.
  void dismiss();

  /// Null inside the app.
  ChildProcess* child() { return child_ ? &*child_ : nullptr; }
  /// The child process is ending or has ended.
  bool hasHungUp() const { return hungUp_; }

 private:
  struct Channel {
    Descriptor labEnd;
    Descriptor workerEnd;
    std::vector<Signal> unsent;
  };

  const Placement& placement_;
  std::vector<Channel> channels_;
  SocketWatch hangUpWatch_;
  bool hungUp_ = false;
  std::optional<ChildProcess> child_;
  std::vector<std::jthread> threads_;
};

}  // namespace locklab
