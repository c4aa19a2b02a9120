#pragma once

#include <array>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "core/history/state.h"

namespace locklab {

/// A run's events in order of time, with snapshots from which any moment is quickly reached.
class History {
 public:
  explicit History(const Scenario& scenario);

  void append(const Event& event);

  std::size_t size() const { return size_; }
  Event operator[](std::size_t index) const { return block(index / blockSize)[index % blockSize]; }
  /// The time of the last event.
  Time end() const { return end_; }
  /// How many events happened up to and at `time`.
  std::size_t countUntil(Time time) const;

  const State& latest() const { return latest_; }

 private:
  friend class Cursor;

  static constexpr std::size_t blockSize = 256;

  struct Unpacked {
    std::size_t block = SIZE_MAX;
    std::vector<Event> events;
  };

  /// Valid until the next call.
  const std::vector<Event>& block(std::size_t index) const;

  /// Full blocks, encoded, and the time at which each begins.
  std::deque<std::string> packed_;
  std::vector<Time> beginnings_;
  std::vector<Event> last_;
  /// Blocks that were read lately. So only one thread at a time may read a history.
  mutable std::array<Unpacked, 61> unpacked_;
  Time end_{};
  std::size_t size_ = 0;

  State latest_;
  std::size_t snapshotEvery_;
  std::vector<State> snapshots_;
};

/// The state of a history at a moment that moves. Moving forward costs only the events passed.
class Cursor {
 public:
  explicit Cursor(const History& history);

  const State& moveTo(Time time);
  const State& state() const { return state_; }
  /// How many events the state holds.
  std::size_t count() const { return count_; }

 private:
  const History* history_;
  State state_;
  std::size_t count_ = 0;
};

}  // namespace locklab
