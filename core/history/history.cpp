#include "core/history/history.h"

#include <algorithm>

namespace locklab {

History::History(const Scenario& scenario)
    : latest_(scenario),
      // A snapshot's size grows with the workers; this keeps its share to a few bytes an event.
      snapshotEvery_(std::max<std::size_t>(2048, 48 * latest_.workers.size())),
      snapshots_{latest_} {}

void History::append(const Event& event) {
  if (size_ % chunkSize == 0) chunks_.emplace_back().reserve(chunkSize);
  chunks_.back().push_back(event);
  latest_.apply(event);
  if (++size_ % snapshotEvery_ == 0) snapshots_.push_back(latest_);
}

std::size_t History::countUntil(Time time) const {
  const auto firstTime = [](const std::vector<Event>& chunk) { return chunk.front().at; };
  const std::size_t begun =
      std::ranges::upper_bound(chunks_, time, {}, firstTime) - chunks_.begin();
  if (begun == 0) return 0;
  const std::vector<Event>& last = chunks_[begun - 1];
  return (begun - 1) * chunkSize +
         (std::ranges::upper_bound(last, time, {}, &Event::at) - last.begin());
}

Cursor::Cursor(const History& history) : history_(&history), state_(history.snapshots_.front()) {}

const State& Cursor::moveTo(Time time) {
  const std::size_t target = history_->countUntil(time);
  const std::size_t snapshot = target / history_->snapshotEvery_;
  if (target < count_ || snapshot * history_->snapshotEvery_ > count_) {
    state_ = history_->snapshots_[snapshot];
    count_ = snapshot * history_->snapshotEvery_;
  }
  for (; count_ < target; ++count_) state_.apply((*history_)[count_]);
  return state_;
}

}  // namespace locklab
