#pragma once

#include <functional>
#include <vector>

#include "backends/sim/timer_wheel.h"

namespace locklab::sim {

/// Virtual time. Actions that are due together run in the order in which they were given.
class Clock {
 public:
  Time now() const { return now_; }
  void at(Time time, Alarm alarm, std::uint64_t number = 0);
  void after(Duration delay, std::function<void()> action);

  /// Runs what is due up to `end` and moves there, unless an action calls `interrupt`, there is
  /// too much for one go, or `wantsStop`, which is asked now and then.
  void runUntil(Time end, const std::function<bool()>& wantsStop = [] { return false; });
  void interrupt() { interrupted_ = true; }

 private:
  void runAction(std::uint64_t slot);

  Time now_{};
  std::uint64_t given_ = 0;
  bool interrupted_ = false;
  TimerWheel wheel_;
  /// Those that the wheel did not take.
  std::vector<Timer> heap_;
  std::vector<std::function<void()>> actions_;
  std::vector<std::size_t> freeSlots_;
};

}  // namespace locklab::sim
