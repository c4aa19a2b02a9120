#include "backends/sim/clock.h"

#include <algorithm>

namespace locklab::sim {

void Clock::at(Time time, std::function<void()> action) {
  if (freeSlots_.empty()) {
    freeSlots_.push_back(slots_.size());
    slots_.emplace_back();
  }
  const std::size_t slot = freeSlots_.back();
  freeSlots_.pop_back();
  slots_[slot] = std::move(action);
  timers_.push_back({std::max(time, now_), ++given_, slot});
  std::ranges::push_heap(timers_, std::greater{});
}

void Clock::runUntil(Time end) {
  interrupted_ = false;
  while (!timers_.empty() && timers_.front().due <= end) {
    std::ranges::pop_heap(timers_, std::greater{});
    const Timer timer = timers_.back();
    timers_.pop_back();
    now_ = timer.due;
    const std::function<void()> action = std::move(slots_[timer.slot]);
    freeSlots_.push_back(timer.slot);
    action();
    if (interrupted_) return;
  }
  now_ = end;
}

}  // namespace locklab::sim
