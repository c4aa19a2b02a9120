#pragma once

#include <vector>

#include "core/analysis/causes.h"
#include "core/analysis/finding.h"

namespace locklab {

/// Finds each cycle of waits as it closes. Only a worker that has just been blocked can close one,
/// so the search begins there.
class DeadlockCheck {
 public:
  explicit DeadlockCheck(const RunHeader& header);

  /// `state` is the state after the event.
  void add(const Event& event, const State& state, const Causes& causes) {
    if (isPossible_) follow(event, state, causes);
  }

  /// The latest that had closed by `time` and had not been broken; null if there is none.
  const Finding* standingAt(Time time) const;
  void collect(std::vector<Finding>& findings) const;

 private:
  struct Deadlock {
    Finding finding;
    Time brokenAt = Time::max();
  };

  void follow(const Event& event, const State& state, const Causes& causes);
  void search(WorkerId start, Time now, const State& state, const Causes& causes);
  void breakThrough(WorkerId member, Time now);

  bool isPossible_;
  bool isSampled_;
  /// For each worker: whether it has been searched from in its present wait.
  std::vector<bool> wasBlocked_;
  std::vector<Deadlock> deadlocks_;
  /// For each worker: the places in `deadlocks_` of those that stand and that it is in.
  std::vector<std::vector<std::uint8_t>> memberOf_;
};

}  // namespace locklab
