#include "backends/sim/clock.h"

#include <algorithm>
#include <bit>

namespace locklab::sim {

void Clock::at(Time time, const Alarm& alarm) {
  const Timer timer{static_cast<Rank>(std::max(time, now_).count()) << 64 | ++given_, alarm};
  // Delays within a factor of two share a lane.
  const std::uint64_t kind = std::bit_width(static_cast<std::uint64_t>((time - now_).count()));
  auto* lane = std::ranges::find(lanes_, kind, &Lane::kind);
  if (lane == lanes_.end())
    lane = std::ranges::find_if(lanes_, [](const Lane& other) { return other.timers.empty(); });
  if (lane != lanes_.end() && lane->insert(timer)) {
    lane->kind = kind;
    next_[lane - lanes_.begin()] = lane->timers[lane->first].rank;
    return;
  }
  heap_.push_back(timer);
  std::ranges::push_heap(heap_, std::greater{}, &Timer::rank);
  next_.back() = heap_.front().rank;
}

bool Clock::Lane::insert(const Timer& timer) {
  constexpr std::size_t farthest = 24;
  std::size_t place = timers.size();
  if (place > first + farthest && timers[place - farthest].rank > timer.rank) return false;
  timers.emplace_back();
  for (; place > first && timers[place - 1].rank > timer.rank; --place)
    timers[place] = timers[place - 1];
  timers[place] = timer;
  return true;
}

void Clock::after(Duration delay, std::function<void()> action) {
  if (freeSlots_.empty()) {
    freeSlots_.push_back(actions_.size());
    actions_.emplace_back();
  }
  actions_[freeSlots_.back()] = std::move(action);
  at(now_ + delay, Alarm::of<&Clock::runAction>(this, freeSlots_.back()));
  freeSlots_.pop_back();
}

void Clock::runAction(std::uint64_t slot) {
  const std::function<void()> action = std::move(actions_[slot]);
  freeSlots_.push_back(slot);
  action();
}

Alarm Clock::takeFromLane(std::size_t index) {
  Lane& lane = lanes_[index];
  const Alarm alarm = lane.timers[lane.first++].alarm;
  const std::size_t left = lane.timers.size() - lane.first;
  next_[index] = left == 0 ? never : lane.timers[lane.first].rank;
  if (lane.first > 4 * left) {
    lane.timers.erase(lane.timers.begin(), lane.timers.end() - static_cast<std::ptrdiff_t>(left));
    lane.first = 0;
  }
  return alarm;
}

Alarm Clock::takeFromHeap() {
  const Alarm alarm = heap_.front().alarm;
  std::ranges::pop_heap(heap_, std::greater{}, &Timer::rank);
  heap_.pop_back();
  next_.back() = heap_.empty() ? never : heap_.front().rank;
  return alarm;
}

void Clock::runUntil(Time end) {
  for (interrupted_ = false; !interrupted_;) {
    const std::size_t source = std::ranges::min_element(next_) - next_.begin();
    const auto due = static_cast<std::uint64_t>(next_[source] >> 64);
    if (due > static_cast<std::uint64_t>(end.count())) {
      now_ = end;
      return;
    }
    now_ = Time{due};
    (source < lanes_.size() ? takeFromLane(source) : takeFromHeap())();
  }
}

}  // namespace locklab::sim
