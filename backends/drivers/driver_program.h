#pragma once

#include <vector>

#include "backends/drivers/stream.h"
#include "backends/system/child_process.h"

namespace locklab {

/// A driver's processes, and the lines that they are sent and print. They run under locklab-warden,
/// and are killed when this object goes, or the lab does.
class DriverProgram {
 public:
  struct Listener {
    /// Of standard output, or of standard error.
    std::function<void(std::string_view line, bool isOutput)> onLine;
    /// With how it has ended, such as "exit status 1". This object may be destroyed in the call.
    std::function<void(const std::string&)> onExit;
    /// It prints more than anybody could read. This must throw.
    std::function<void()> onFlood;
  };

  /// The command begins with a program's full path. Throws SystemError.
  DriverProgram(EventLoop& loop, std::vector<std::string> command, Listener listener);
  ~DriverProgram();

  /// That of its process group, once it has started.
  std::int32_t id() const { return id_; }
  void send(std::string_view line);
  void pause(bool paused);
  /// Ends its input, and puts its death off for a moment.
  void dismiss();

  static constexpr std::size_t mostLinesASecond = 10'000;
  static constexpr std::size_t mostBytesASecond = 2 << 20;

 private:
  void read(Stream& stream);
  void take(std::string_view line, bool isOutput);

  EventLoop& loop_;
  Listener listener_;
  Timers timers_{loop_};
  std::shared_ptr<ChildProcess> warden_;
  Descriptor input_;
  std::optional<Stream> output_;
  std::optional<Stream> errors_;
  std::int32_t id_ = 0;
  bool isDismissed_ = false;
  bool hasEnded_ = false;
  /// What it has printed since `countedFrom_`, apart from its answers.
  Time countedFrom_{};
  std::size_t lines_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace locklab
