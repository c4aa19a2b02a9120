#pragma once

#include <functional>
#include <string>

#include "core/runtime/call.h"
#include "core/runtime/task.h"

namespace locklab {

/// One life of the program that holds a worker's lock library. `docs/libraries.md` has the lines
/// that the two exchange. Destroying it kills the program.
class Driver {
 public:
  struct Answer {
    enum class Type : std::uint8_t { Ready, Granted, Refused, Released, Error };

    Type type{};
    /// The rest of its line: the library's name and version, a token, or an error.
    std::string text{};
  };
  /// Called from the host's loop, with how the program ended and its last output.
  using OnExit = std::function<void(const std::string&)>;

  virtual ~Driver() = default;

  /// Waits until the library is connected and warm, and returns what it is. Throws SystemError.
  virtual Task<std::string> start() = 0;
  virtual std::int32_t processId() const = 0;

  /// `patience` is 0 for none. `onLost` is called if the library says that this hold has gone.
  virtual Task<Answer> acquire(std::string_view name, Mode mode, Duration patience,
                               std::function<void()> onLost, Where where = Where::current()) = 0;
  /// Of the latest hold.
  virtual Task<> release(std::string_view name, Where where = Where::current()) = 0;

  virtual void pause(bool paused) = 0;
  /// Drops all of the library's connections.
  virtual void disconnect() = 0;
  /// Its worker's latency or partition has changed.
  virtual void followCondition() = 0;
  /// Ends its input, and lets it have a moment to exit once this object has gone.
  virtual void dismiss() = 0;
};

}  // namespace locklab
