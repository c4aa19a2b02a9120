#pragma once

#include <array>
#include <deque>

#include "core/history/run_header.h"
#include "core/history/state.h"

namespace locklab {

/// A span on a worker's thread.
struct Slice {
  enum class Type : std::uint8_t { Request, Dead, Wait, Hold, Release, Call, Sleep, Work, Paused };

  Time begin;
  Time end;
  /// The index of the event that tells most about it.
  std::size_t event;
  WorkerId worker;
  Step step;
  Type type;
};

/// A release, and a waiting worker that it woke.
struct Flow {
  WorkerId from;
  Time releasedAt;
  WorkerId to;
  Time wokenAt;
};

/// Turns events into slices that nest, since ending a slice ends all that lie within it.
class TraceSlices {
 public:
  explicit TraceSlices(const RunHeader& header);

  /// Takes a history's events, from its first.
  void add(const Event& event);

  /// In order of their beginnings, the outer first. One that is open ends at `Time::max()`.
  const std::deque<Slice>& slices() const { return slices_; }
  const std::deque<Flow>& flows() const { return flows_; }

 private:
  enum Depth : std::uint8_t { OfRequest, OfPhase, OfStep, OfPause, Depths };
  struct Release {
    std::uint32_t serial;
    const Slice* slice;
  };
  struct OpenCall {
    std::int32_t number;
    Slice* slice;
    bool isAnswered = false;
  };
  struct Thread {
    std::array<Slice*, Depths> open{};
    /// The holds that lie around the open phase, the outermost first.
    std::vector<Slice*> outerHolds;
    /// Calls that are open at once lie within each other, the last innermost.
    std::vector<OpenCall> calls;
    const Slice* lastRelease = nullptr;
    /// The releases of this worker's entries, in order of its requests.
    std::vector<Release> releases;
  };

  void open(Depth depth, Slice::Type type, const Event& event);
  void close(Depth depth, const Event& event);
  bool isIn(Depth depth, Slice::Type type, WorkerId worker) const;
  void beginTake(const Event& event);
  void beginRelease(const Event& event);
  void call(const Event& event);
  void answer(const Event& event);
  void noteRemoval(const Event& event);
  void wake(const Event& event);

  bool hasLock_;
  /// Of the event that is being added.
  std::size_t index_ = SIZE_MAX;
  std::vector<Thread> threads_;
  std::deque<Slice> slices_;
  std::deque<Flow> flows_;
};

}  // namespace locklab
