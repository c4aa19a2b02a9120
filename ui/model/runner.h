#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/history/event.h"
#include "core/history/run_header.h"

namespace locklab::ui {

/// Plays runs somewhere else, one at a time. No method blocks.
class Runner {
 public:
  struct Order {
    Scenario scenario;
    /// Where to record the run, if anywhere.
    std::string recordingPath{};
    /// A user is at hand, so the run has no default time limit and stays open when it is stuck.
    bool interactive = true;
  };

  /// What has happened since the last `takeNews`.
  struct News {
    /// Comes once, when the servers are ready.
    std::optional<RunHeader> header;
    std::vector<Event> events;
    Time now{};
    /// The run is over and cleared up, so another may start.
    bool ended = false;
    Duration wall{};
    std::string error;
  };

  virtual ~Runner() = default;

  virtual void start(const Order& order) = 0;
  virtual void stop() = 0;
  virtual void click(const Fault& fault) = 0;
  virtual News takeNews() = 0;
};

}  // namespace locklab::ui
