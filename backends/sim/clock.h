#pragma once

#include <array>
#include <functional>
#include <vector>

#include "core/runtime/host.h"

namespace locklab::sim {

/// Virtual time. Actions that are due together run in the order in which they were given.
class Clock {
 public:
  Time now() const { return now_; }
  void at(Time time, const Alarm& alarm);
  void after(Duration delay, std::function<void()> action);

  /// Runs what is due up to `end` and moves there, unless an action calls `interrupt`.
  void runUntil(Time end);
  void interrupt() { interrupted_ = true; }

 private:
  /// When it is due, above its place in the order. One number compares without a branch.
  using Rank = __uint128_t;
  static constexpr Rank never = ~Rank{0};

  struct Timer {
    Rank rank;
    Alarm alarm;
  };

  /// Timers with similar delays come due nearly in the order in which they were set, so a sorted
  /// list is quicker for them than the heap.
  struct Lane {
    /// False if its place is far from the end.
    bool insert(const Timer& timer);

    std::uint64_t kind = 0;
    std::vector<Timer> timers;
    std::size_t first = 0;
  };

  Alarm takeFromLane(std::size_t index);
  Alarm takeFromHeap();
  void runAction(std::uint64_t slot);

  Time now_{};
  std::uint64_t given_ = 0;
  bool interrupted_ = false;
  std::array<Lane, 3> lanes_;
  std::vector<Timer> heap_;
  /// The first of each lane, then that of the heap.
  std::array<Rank, 4> next_{never, never, never, never};
  std::vector<std::function<void()>> actions_;
  std::vector<std::size_t> freeSlots_;
};

}  // namespace locklab::sim
