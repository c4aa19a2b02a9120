#pragma once

#include <array>
#include <atomic>

#include "core/history/event.h"

namespace locklab {

/// One worker thread's events on their way to the lab. It lives in zeroed shared memory, so
/// whatever was pushed survives the death of the process.
///
/// The reader never waits for the writer, which may be stopped at any instruction. Instead a cut
/// makes a push that is under way fail and read the clock again. So every event that is not in a
/// cut has a later time than the cut.
class EventRing {
 public:
  /// Stamps the event with `now()` and publishes it. False if the ring is full.
  template <class Clock>
  bool push(const Event& event, Clock now) {
    std::uint64_t state = state_.load();
    const auto head = static_cast<std::uint32_t>(state);
    if (head - tail_.load(std::memory_order_acquire) == capacity) return false;
    Event& slot = events_[head % capacity] = event;
    do {
      slot.at = now();
    } while (!state_.compare_exchange_weak(state, (state & ~headMask) | (head + 1U)));
    return true;
  }

  /// The reader's view of the events published before a cut.
  class Batch {
   public:
    explicit Batch(EventRing& ring)
        : ring_(&ring),
          next_(ring.tail_.load(std::memory_order_relaxed)),
          end_(static_cast<std::uint32_t>(ring.state_.fetch_add(headMask + 1))) {}

    bool hasEventBy(Time time) const { return next_ != end_ && front().at <= time; }
    const Event& front() const { return ring_->events_[next_ % capacity]; }
    void pop() { ring_->tail_.store(++next_, std::memory_order_release); }

   private:
    EventRing* ring_;
    std::uint32_t next_;
    std::uint32_t end_;
  };

  Batch cut() { return Batch{*this}; }

  static constexpr std::uint32_t capacity = 1 << 13;

 private:
  static constexpr std::uint64_t headMask = UINT32_MAX;

  /// The number of cuts, above the number of events pushed.
  alignas(64) std::atomic<std::uint64_t> state_;
  alignas(64) std::atomic<std::uint32_t> tail_;
  alignas(64) std::array<Event, capacity> events_;
};

}  // namespace locklab
