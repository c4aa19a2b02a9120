#pragma once

#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "core/runtime/host.h"

namespace locklab::sim {

struct Timer {
  bool operator>(const Timer& other) const {
    return due != other.due ? due > other.due : order > other.order;
  }

  Time due;
  std::uint64_t order;
  Alarm alarm;
  std::uint64_t number;
};

/// The timers of the next four milliseconds, which are nearly all, in a slot for each microsecond.
/// Adding and taking one cost a fixed few steps. `now` must not pass the first timer.
class TimerWheel {
 public:
  /// Makes room for a timer, after all that are due no later. Null if it is too far off or its
  /// slot is crowded.
  Timer* add(Time due, Time now) {
    if (tickOf(due) - tickOf(now) >= slotCount) return nullptr;
    if (spare_ == none) {
      spare_ = static_cast<Index>(nodes_.size());
      nodes_.emplace_back();
    }
    const std::size_t slot = tickOf(due) % slotCount;
    Index* link = &slots_[slot];
    for (int passed = 0; *link != none && nodes_[*link].timer.due <= due; ++passed) {
      if (passed == crowd) return nullptr;
      link = &nodes_[*link].next;
    }
    const Index index = spare_;
    spare_ = std::exchange(nodes_[index].next, *link);
    *link = index;
    filled_[slot / 64] |= bit(slot % 64);
    filledWords_ |= bit(slot / 64);
    return &nodes_[index].timer;
  }

  /// Null if there is none.
  const Timer* first(Time now) const {
    if (filledWords_ == 0) return nullptr;
    std::size_t slot = tickOf(now) % slotCount;
    if (const std::uint64_t ahead = filled_[slot / 64] >> (slot % 64)) {
      slot += std::countr_zero(ahead);
    } else {
      const int nextWord = static_cast<int>(slot / 64) + 1;
      const std::size_t word =
          (nextWord + std::countr_zero(std::rotr(filledWords_, nextWord))) % 64;
      slot = 64 * word + std::countr_zero(filled_[word]);
    }
    return &nodes_[slots_[slot]].timer;
  }

  void dropFirst(Time due) {
    const std::size_t slot = tickOf(due) % slotCount;
    const Index index = slots_[slot];
    slots_[slot] = std::exchange(nodes_[index].next, spare_);
    spare_ = index;
    // As arithmetic, since the processor cannot predict these.
    filled_[slot / 64] &= ~(std::uint64_t{slots_[slot] == none} << (slot % 64));
    filledWords_ &= ~(std::uint64_t{filled_[slot / 64] == 0} << (slot / 64));
  }

 private:
  using Index = std::uint32_t;
  struct Node {
    Timer timer;
    Index next = none;
  };

  static constexpr Index none = 0;
  static constexpr std::size_t slotCount = std::size_t{64} * 64;
  static constexpr int crowd = 8;

  static std::uint64_t tickOf(Time time) { return static_cast<std::uint64_t>(time.count()) / 1024; }
  static std::uint64_t bit(std::size_t place) { return std::uint64_t{1} << place; }

  /// The first stands for none.
  std::vector<Node> nodes_{1};
  Index spare_ = none;
  std::array<Index, slotCount> slots_{};
  /// A bit for each slot that holds a timer, and one for each word of those that has a bit set.
  std::array<std::uint64_t, 64> filled_{};
  std::uint64_t filledWords_ = 0;
};

}  // namespace locklab::sim
