#include "backends/feeds/interleaver.h"

#include <algorithm>

namespace locklab {
namespace {

bool mayChangeTheLock(const Event& call) {
  return !isOfTheSale(call) && (call.purpose == Purpose::Claim || call.purpose == Purpose::Change);
}

}  // namespace

void Interleaver::add(std::span<const Event> events) {
  events_.insert(events_.end(), events.begin(), events.end());
  for (const Event& event : events) {
    if ((event.kind != Kind::Called && event.kind != Kind::Answered) || !mayChangeTheLock(event))
      continue;
    std::vector<Candidate>& calls = calls_[indexOf(event.worker)];
    if (event.kind == Kind::Called) {
      calls.push_back({event.number, event.server, event.at});
    } else if (const auto call = std::ranges::find(calls, event.number, &Candidate::number);
               call != calls.end()) {
      call->wasRefused = event.as<Status>() != Status::Ok && !inDoubt(event.as<Status>());
    }
  }
}

Time Interleaver::calledAt(const FedChange& change) {
  if (change.isSequel || indexOf(change.event.worker) >= calls_.size()) return {};
  std::vector<Candidate>& calls = calls_[indexOf(change.event.worker)];
  const auto call = std::ranges::find_if(calls, [&](const Candidate& candidate) {
    return change.call != 0 ? candidate.number == change.call
                            : candidate.server == change.event.server && !candidate.wasRefused;
  });
  if (call == calls.end()) return {};
  const Time at = call->calledAt;
  calls.erase(call);
  return at;
}

void Interleaver::add(std::span<const FedChange> changes) {
  for (const FedChange& change : changes) {
    Event event = change.event;
    Time& last = lastChangeAt_[static_cast<std::size_t>(event.server)];
    event.at = last = std::max({event.at, calledAt(change), last, takenUntil_});
    if (event.kind == Kind::DataSet &&
        (event.as<Lease>() == Lease::Ttl || event.as<Lease>() == Lease::Deadline))
      event.value = static_cast<std::int32_t>(std::max<std::int64_t>(
          0, event.value +
                 std::chrono::round<std::chrono::milliseconds>(change.readAt - event.at).count()));
    changes_.insert(std::ranges::upper_bound(changes_, event.at, {}, &Event::at), event);
  }
}

void Interleaver::take(Time until, std::vector<Event>& events) {
  takenUntil_ = std::max(takenUntil_, until);
  const auto dueOf = [&](std::vector<Event>& all) {
    return std::ranges::subrange(all.begin(), std::ranges::upper_bound(all, until, {}, &Event::at));
  };
  const auto own = dueOf(events_);
  const auto changes = dueOf(changes_);
  std::ranges::merge(own, changes, std::back_inserter(events), {}, &Event::at, &Event::at);
  for (const Event& event : own) {
    if (event.kind == Kind::Died) calls_[indexOf(event.worker)].clear();
    if (event.kind == Kind::Answered && mayChangeTheLock(event))
      std::erase_if(calls_[indexOf(event.worker)],
                    [&](const Candidate& call) { return call.number == event.number; });
  }
  events_.erase(own.begin(), own.end());
  changes_.erase(changes.begin(), changes.end());
}

}  // namespace locklab
