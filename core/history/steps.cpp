#include "core/history/steps.h"

#include <algorithm>

namespace locklab {

bool isStep(const Event& event) {
  switch (event.kind) {
    case Kind::Answered:
      return readsStock(event) || writesStock(event) || event.purpose == Purpose::PrepareStock ||
             inDoubt(event.as<Status>());
    case Kind::RequestBegan:
    case Kind::TakeBegan:
    case Kind::GaveUp:
    case Kind::Abandoned:
    case Kind::LockLost:
    case Kind::DriverFailed:
    case Kind::Granted:
    case Kind::Paused:
    case Kind::Resumed:
    case Kind::CutOff:
    case Kind::Disconnected:
    case Kind::Died:
    case Kind::EntryCreated:
    case Kind::EntryRenewed:
    case Kind::EntryRemoved:
    case Kind::WatchSet:
    case Kind::WatchFired:
    case Kind::RunEnded: return true;
    case Kind::FaultFired: return !hitsOneWorker(event.as<FaultKind>());
    default: return false;
  }
}

std::optional<Time> stepAfter(const History& history, Time time) {
  for (std::size_t i = history.countUntil(time); i < history.size(); ++i) {
    if (isStep(history[i])) return history[i].at;
  }
  return {};
}

std::optional<Time> stepBefore(const History& history, Time time) {
  for (std::size_t i = history.countUntil(time - 1ns); i > 0; --i) {
    if (isStep(history[i - 1])) return history[i - 1].at;
  }
  return {};
}

std::optional<Time> eventAfter(const History& history, Time time) {
  const std::size_t next = history.countUntil(time);
  return next < history.size() ? std::optional{history[next].at} : std::nullopt;
}

std::optional<Time> eventBefore(const History& history, Time time) {
  const std::size_t count = history.countUntil(time - 1ns);
  return count > 0 ? std::optional{history[count - 1].at} : std::nullopt;
}

std::vector<Time> beatsOf(const History& history) {
  const Duration burst = history.end() / 25 + 1ns;
  std::vector<Time> beats;
  for (auto first = stepAfter(history, -1ns); first; first = stepAfter(history, beats.back())) {
    // A little after the burst, so that what it began can be seen.
    const Time last = *stepBefore(history, *first + burst);
    const Time next = stepAfter(history, last).value_or(Time::max());
    beats.push_back(std::min<Time>({last + burst, next - 1ns, history.end()}));
  }
  if (!beats.empty()) beats.back() = history.end();
  return beats;
}

}  // namespace locklab
