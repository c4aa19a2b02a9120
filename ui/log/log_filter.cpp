#include "ui/log/log_filter.h"

#include <algorithm>

#include "core/text/describe.h"

namespace locklab::ui {
namespace {

bool isFault(const Event& event) {
  switch (event.kind) {
    case Kind::Answered: return !isAnswer(event.as<Status>());
    case Kind::EntryRemoved: return event.as<Removal>() != Removal::Released;
    case Kind::FaultFired:
    case Kind::FaultMissed:
    case Kind::Paused:
    case Kind::Resumed:
    case Kind::Died:
    case Kind::SessionLost:
    case Kind::EntryRenewed: return true;
    default: return false;
  }
}

}  // namespace

void LogFilter::catchUp(const History& history) {
  refused_.resize(history.latest().workers.size());
  if (passesAll()) seen_ = history.size();
  for (; seen_ < history.size(); ++seen_) {
    if (passes(history[seen_])) rows_.push_back(static_cast<std::uint32_t>(seen_));
  }
}

std::size_t LogFilter::rowsWithin(std::size_t events) const {
  return passesAll() ? std::min(events, seen_)
                     : std::ranges::lower_bound(rows_, events) - rows_.begin();
}

bool LogFilter::passes(const Event& event) {
  if (worker_ != WorkerId::None && subjectOf(event) != worker_) return false;
  switch (topic_) {
    case LogTopic::Main: return isMain(event);
    case LogTopic::Calls: return event.kind == Kind::Answered;
    case LogTopic::Watches: return event.kind == Kind::WatchSet || event.kind == Kind::WatchFired;
    case LogTopic::Faults: return isFault(event);
    case LogTopic::Everything: break;
  }
  return true;
}

bool LogFilter::isMain(const Event& event) {
  if (event.kind != Kind::Answered) {
    return isFault(event) || event.kind == Kind::Granted || event.kind == Kind::WatchFired ||
           event.kind == Kind::RunEnded;
  }
  // A poller's first refusal says it all; the rest would drown everything else.
  const bool refused = event.op == Op::RedisSetIfAbsent && event.as<Status>() == Status::Refused;
  const bool again = refused && refused_[indexOf(event.worker)];
  refused_[indexOf(event.worker)] = refused;
  return !again;
}

}  // namespace locklab::ui
