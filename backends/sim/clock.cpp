#include "backends/sim/clock.h"

#include <algorithm>

#include "core/scenario/errors.h"

namespace locklab::sim {

void Clock::at(Time time, std::function<void()> action) {
  if (freeSlots_.empty()) {
    if (slots_.size() == 1U << slotBits)
      throw SystemError("The simulator has more timers than it can keep.");
    freeSlots_.push_back(slots_.size());
    slots_.emplace_back();
  }
  const std::size_t slot = freeSlots_.back();
  freeSlots_.pop_back();
  slots_[slot] = std::move(action);
  timers_.push_back(static_cast<Timer>(std::max(time, now_).count()) << 64 | ++given_ << slotBits |
                    slot);
  std::ranges::push_heap(timers_, std::greater{});
}

void Clock::runUntil(Time end) {
  interrupted_ = false;
  const auto dueOf = [](Timer timer) { return Time{static_cast<std::int64_t>(timer >> 64)}; };
  while (!timers_.empty() && dueOf(timers_.front()) <= end) {
    std::ranges::pop_heap(timers_, std::greater{});
    const Timer timer = timers_.back();
    timers_.pop_back();
    now_ = dueOf(timer);
    const auto slot = static_cast<std::size_t>(timer) % (1U << slotBits);
    const std::function<void()> action = std::move(slots_[slot]);
    freeSlots_.push_back(slot);
    action();
    if (interrupted_) return;
  }
  now_ = end;
}

}  // namespace locklab::sim
