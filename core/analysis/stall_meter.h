#pragma once

#include <algorithm>
#include <vector>

#include "core/history/state.h"

namespace locklab {

/// Measures the longest stretch in which a running worker waited for a lock that nobody held.
class StallMeter {
 public:
  StallMeter(std::size_t workers, std::size_t locks) : waitsFor_(workers), locks_(locks) {}

  /// `state` is the state after the event.
  void add(const Event& event, const State& state);
  Duration longestUntil(Time end) const;

 private:
  struct Lock {
    std::int32_t waiters = 0;
    std::optional<Time> stalledSince;
  };

  void look(LockId id, Time now, const State& state);

  std::vector<std::optional<LockId>> waitsFor_;
  std::vector<Lock> locks_;
  Duration longest_{};
};

}  // namespace locklab
