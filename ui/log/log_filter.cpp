#include "ui/log/log_filter.h"

#include <algorithm>

#include "core/text/describe.h"

namespace locklab::ui {
namespace {

bool isFault(const Event& event) {
  switch (event.kind) {
    case Kind::Answered: return !isAnswer(event.as<Status>());
    case Kind::EntryRemoved:
      return event.as<Removal>() != Removal::Released && event.as<Removal>() != Removal::Unknown;
    case Kind::FaultFired:
    case Kind::FaultMissed:
    case Kind::Paused:
    case Kind::Resumed:
    case Kind::Died:
    case Kind::CutOff:
    case Kind::Delayed:
    case Kind::ClockJumped:
    case Kind::Disconnected:
    case Kind::StartedOver:
    case Kind::Abandoned:
    case Kind::LockLost:
    case Kind::DriverFailed:
    case Kind::SessionLost: return true;
    case Kind::EntryRenewed: return event.worker == WorkerId::None;
    default: return false;
  }
}

}  // namespace

void LogFilter::catchUp(const History& history) {
  polling_.resize(history.latest().workers.size());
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
    case LogTopic::Story: return isMain(event) || event.kind == Kind::RequestBegan;
    case LogTopic::Calls: return event.kind == Kind::Answered;
    case LogTopic::Watches: return event.kind == Kind::WatchSet || event.kind == Kind::WatchFired;
    case LogTopic::Faults: return isFault(event);
    case LogTopic::Everything: break;
  }
  return true;
}

bool LogFilter::isMain(const Event& event) {
  // A poller's first try says it all; the rest would drown everything else.
  if (separatesTries(event)) polling_[indexOf(event.worker)] = true;
  if (event.kind == Kind::Granted || event.kind == Kind::RequestBegan || event.kind == Kind::GaveUp)
    polling_[indexOf(event.worker)] = false;
  if (event.kind != Kind::Answered) {
    return isFault(event) || event.kind == Kind::Granted || event.kind == Kind::WatchFired ||
           event.kind == Kind::TakeBegan || event.kind == Kind::GaveUp ||
           event.kind == Kind::Printed || event.kind == Kind::MoveMissed ||
           event.kind == Kind::RunEnded;
  }
  const bool onlyLooks = event.purpose == Purpose::Look;
  const bool inVain =
      event.as<Status>() == Status::Refused || event.as<Status>() == Status::Missing || onlyLooks;
  return !(polling_[indexOf(event.worker)] && inVain);
}

}  // namespace locklab::ui
