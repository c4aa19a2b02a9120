#include "backends/sim/clock.h"

#include <algorithm>

namespace locklab::sim {

void Clock::at(Time time, Alarm alarm, std::uint64_t number) {
  time = std::max(time, now_);
  if (Timer* timer = wheel_.add(time, now_)) {
    *timer = {time, ++given_, alarm, number};
  } else {
    heap_.push_back({time, ++given_, alarm, number});
    std::ranges::push_heap(heap_, std::greater{});
  }
}

void Clock::after(Duration delay, std::function<void()> action) {
  if (freeSlots_.empty()) {
    freeSlots_.push_back(actions_.size());
    actions_.emplace_back();
  }
  actions_[freeSlots_.back()] = std::move(action);
  at(now_ + delay, Alarm::of<&Clock::runAction>(this), freeSlots_.back());
  freeSlots_.pop_back();
}

void Clock::runAction(std::uint64_t slot) {
  const std::function<void()> action = std::move(actions_[slot]);
  freeSlots_.push_back(slot);
  action();
}

void Clock::runUntil(Time end, const std::function<bool()>& wantsStop) {
  // A crowd can fill one moment with minutes of work. One alarm can list a whole queue.
  constexpr int mostAlarms = 50'000;
  constexpr int alarmsAQuestion = 256;
  interrupted_ = false;
  for (int rung = 0; rung < mostAlarms && !interrupted_; ++rung) {
    if ((rung + 1) % alarmsAQuestion == 0 && wantsStop()) return;
    const Timer* first = wheel_.first(now_);
    const bool inHeap = !heap_.empty() && (first == nullptr || *first > heap_.front());
    if (inHeap) first = heap_.data();
    if (first == nullptr || first->due > end) {
      now_ = end;
      return;
    }
    const Timer timer = *first;
    if (inHeap) {
      std::ranges::pop_heap(heap_, std::greater{});
      heap_.pop_back();
    } else {
      wheel_.dropFirst(timer.due);
    }
    now_ = timer.due;
    timer.alarm(timer.number);
  }
}

}  // namespace locklab::sim
