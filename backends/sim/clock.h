#pragma once

#include <functional>
#include <vector>

#include "core/scenario/duration.h"

namespace locklab::sim {

/// Virtual time. Actions that are due together run in the order in which they were given.
class Clock {
 public:
  Time now() const { return now_; }
  void at(Time time, std::function<void()> action);
  void after(Duration delay, std::function<void()> action) { at(now_ + delay, std::move(action)); }

  /// Runs what is due up to `end` and moves there, unless an action calls `interrupt`.
  void runUntil(Time end);
  void interrupt() { interrupted_ = true; }

 private:
  /// From the top: when it is due, its place in the order, and its slot. One number compares
  /// without a branch, and comparing is most of the clock's work.
  using Timer = __uint128_t;
  static constexpr int slotBits = 24;

  Time now_{};
  std::uint64_t given_ = 0;
  bool interrupted_ = false;
  /// A heap. The actions stay in their slots, since they are slow to move.
  std::vector<Timer> timers_;
  std::vector<std::function<void()>> slots_;
  std::vector<std::size_t> freeSlots_;
};

}  // namespace locklab::sim
