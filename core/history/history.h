#pragma once

#include <memory>
#include <vector>

#include "core/history/state.h"

namespace locklab {

/// A run's events in order of time, with snapshots from which any moment is quickly reached.
class History {
 public:
  explicit History(const Scenario& scenario);

  void append(const Event& event);

  std::size_t size() const { return size_; }
  const Event& operator[](std::size_t index) const {
    return chunks_[index / chunkSize][index % chunkSize];
  }
  /// The time of the last event.
  Time end() const { return size_ == 0 ? Time{} : (*this)[size_ - 1].at; }
  /// How many events happened up to and at `time`.
  std::size_t countUntil(Time time) const;

  const State& latest() const { return latest_; }

 private:
  friend class Cursor;

  // Chunks, so that growing never copies or doubles what is already there.
  static constexpr std::size_t chunkSize = 1 << 14;
  std::vector<std::vector<Event>> chunks_;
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
