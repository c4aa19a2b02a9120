#include "core/analysis/causes.h"

#include <algorithm>

#include "core/analysis/cause_phrases.h"
#include "core/scenario/random.h"

namespace locklab {

constexpr std::size_t writersKept = 32;

void Causes::add(const Event& event, const State& state) {
  logs_.add(event, state);
  if (lock_.rule == OwnerRule::Counter) permits_.add(event);
  if (event.kind != Kind::StockWritten) return;

  overwritten_.reset();
  if (auto earlier = troubledWriters_.extract(event.value))
    overwritten_ = std::move(earlier.mapped());
  const RequestLog& log = logs_[event.worker];
  if (hasReaders_) {
    if (recentWriters_.size() == writersKept) recentWriters_.pop_front();
    recentWriters_.emplace_back(event.value, log);
  }
  if (log.lost || !log.stalls.empty() ||
      std::ranges::any_of(log.others, [](const TakeLog& take) { return take.lost != nullptr; }))
    troubledWriters_.emplace(event.value, log);
}

Argument Causes::nameOf(LockId lock) const {
  return lockNames_.empty() ? Argument{Clause{{phrase::theLock}}} : lockNames_[indexOf(lock)];
}

Message Causes::about(LockId lock, Message text) const {
  if (lockNames_.size() < 2) return text;
  return {phrase::onLock, {nameOf(lock), Clause{std::move(text)}}};
}

Duration Causes::latencyOf(const RequestLog& log) const {
  return logs_.scenario().workloadOf(log.id.worker).latency;
}

Duration Causes::workOf(const RequestLog& log) const {
  const Scenario& scenario = logs_.scenario();
  return draw(
      scenario.workloadOf(log.id.worker).work,
      scenario.seedOf(Draw::Work, log.id.worker,
                      log.others.empty() ? log.id.serial
                                         : std::min(log.id.serial, log.others.front().id.serial)));
}

}  // namespace locklab
