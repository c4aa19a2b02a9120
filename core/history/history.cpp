#include "core/history/history.h"

#include <algorithm>
#include <utility>

#include "core/history/event_codec.h"

namespace locklab {

History::History(const Scenario& scenario)
    : latest_(scenario),
      // A snapshot's size grows with workers and locks; this keeps its share to a few bytes an
      // event.
      snapshotEvery_(std::max<std::size_t>(
          2048, 24 * latest_.workers.size() + 150 * (latest_.locks.size() - 1))),
      snapshots_{latest_} {}

void History::append(const Event& event) {
  if (last_.size() == blockSize) {
    encodeEvents(last_, packed_.emplace_back());
    packed_.back().shrink_to_fit();
    last_.clear();
  }
  if (last_.empty()) beginnings_.push_back(event.at);
  last_.push_back(event);
  end_ = event.at;
  latest_.apply(event);
  if (++size_ % snapshotEvery_ == 0) snapshots_.push_back(latest_);
}

const std::vector<Event>& History::block(std::size_t index) const {
  if (index == packed_.size()) return last_;
  Unpacked& unpacked = unpacked_[index % unpacked_.size()];
  if (std::exchange(unpacked.block, index) != index) {
    unpacked.events.resize(blockSize);
    decodeEvents(packed_[index], unpacked.events);
  }
  return unpacked.events;
}

std::size_t History::countUntil(Time time) const {
  const std::size_t begun = std::ranges::upper_bound(beginnings_, time) - beginnings_.begin();
  if (begun == 0) return 0;
  const std::vector<Event>& last = block(begun - 1);
  return (begun - 1) * blockSize +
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
  while (count_ < target) {
    const std::vector<Event>& block = history_->block(count_ / History::blockSize);
    for (std::size_t i = count_ % History::blockSize; i < block.size() && count_ < target;
         ++i, ++count_)
      state_.apply(block[i]);
  }
  return state_;
}

}  // namespace locklab
