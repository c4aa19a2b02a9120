#pragma once

#include <vector>

#include "core/history/history.h"

namespace locklab::ui {

/// Story is Main with the buyers' arrivals.
enum class LogTopic : std::uint8_t { Main, Calls, Watches, Faults, Everything, Story };

/// The events of a growing history that pass a filter.
class LogFilter {
 public:
  explicit LogFilter(LogTopic topic = LogTopic::Main, WorkerId worker = WorkerId::None)
      : topic_(topic), worker_(worker) {}

  /// Looks at the events that are new since the last call.
  void catchUp(const History& history);

  std::size_t size() const { return passesAll() ? seen_ : rows_.size(); }
  /// The row's index in the history.
  std::size_t eventAt(std::size_t row) const { return passesAll() ? row : rows_[row]; }
  /// How many rows there are among the first `events` events.
  std::size_t rowsWithin(std::size_t events) const;

 private:
  bool passesAll() const { return topic_ == LogTopic::Everything && worker_ == WorkerId::None; }
  bool passes(const Event& event);
  bool isMain(const Event& event);

  LogTopic topic_;
  WorkerId worker_;
  std::vector<std::uint32_t> rows_;
  std::size_t seen_ = 0;
  /// The workers whose request has already failed a try.
  std::vector<bool> polling_;
};

}  // namespace locklab::ui
