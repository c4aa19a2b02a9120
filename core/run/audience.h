#pragma once

#include <span>
#include <vector>

#include "core/history/event.h"
#include "core/history/run_header.h"

namespace locklab {

/// Whoever follows a run and may interfere with it. The run calls it from its own thread.
class Audience {
 public:
  virtual ~Audience() = default;

  virtual void begin(const RunHeader& header) = 0;
  /// The next events of the history, which is now whole up to `now`. There may be none.
  virtual void show(std::span<const Event> events, Time now) = 0;
  /// If not, a simulated run spares itself the texts of its calls.
  virtual bool readsTexts() const { return true; }
  /// If so, the run is stopped where its last move has left the workers.
  virtual bool stopsAfterMoves() const { return false; }
  virtual bool wantsStop() = 0;

  /// A run with a user at hand has no default time limit, and stays open while a click could
  /// still change it.
  virtual bool canClick() const { return false; }
  virtual std::vector<Fault> takeClicks(Time /*now*/) { return {}; }
  /// The run stops by at just this time, so that a simulated one can be clicked at any moment.
  virtual Time nextClickAt() { return Time::max(); }
};

}  // namespace locklab
