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
  bool push(const Event& event, const Wording& wording, Clock now) {
    std::uint64_t state = state_.load();
    const auto head = static_cast<std::uint32_t>(state);
    const std::uint32_t tail = tail_.load(std::memory_order_acquire);
    const std::uint32_t begin = slots_[(head - 1) % capacity].textEnd();
    const std::uint32_t oldest = head == tail ? begin : slots_[tail % capacity].textBegin;
    if (head - tail == capacity || begin - oldest > textCapacity - mostText) return false;

    Slot& slot = slots_[head % capacity];
    slot.event = event;
    slot.textBegin = begin;
    char* text = &texts_[begin % textCapacity];
    const auto put = [&](std::string_view part) {
      const std::size_t length = part.copy(text, Texts::longest);
      text += length;
      return static_cast<std::uint8_t>(length);
    };
    slot.lengths = {put(wording.name), put(wording.command), put(wording.content)};
    do {
      slot.event.at = now();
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
    const Event& front() const { return ring_->slots_[next_ % capacity].event; }
    /// Of the front, until it is popped.
    Wording wording() const {
      const auto& [event, begin, lengths] = ring_->slots_[next_ % capacity];
      const char* text = &ring_->texts_[begin % textCapacity];
      return {{text, lengths[0]},
              {text + lengths[0], lengths[1]},
              {text + lengths[0] + lengths[1], lengths[2]}};
    }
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
  static constexpr std::uint32_t textCapacity = 1 << 18;
  static constexpr std::uint32_t mostText = 3 * Texts::longest;

  struct Slot {
    std::uint32_t textEnd() const { return textBegin + lengths[0] + lengths[1] + lengths[2]; }

    Event event;
    std::uint32_t textBegin;
    std::array<std::uint8_t, 3> lengths;
  };

  /// The number of cuts, above the number of events pushed.
  alignas(64) std::atomic<std::uint64_t> state_;
  alignas(64) std::atomic<std::uint32_t> tail_;
  alignas(64) std::array<Slot, capacity> slots_;
  /// An event's texts may overhang the end, and so are never split.
  std::array<char, textCapacity + mostText> texts_;
};

}  // namespace locklab
