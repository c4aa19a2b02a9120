#include "core/analysis/fairness.h"

#include <algorithm>

#include "core/analysis/cause_phrases.h"

namespace locklab {

void Fairness::add(const Event& event, const State& state) {
  if (indexOf(event.worker) >= requests_.size()) return;
  Request& request = requests_[indexOf(event.worker)];
  switch (event.kind) {
    case Kind::Called:
      if (event.step == Step::Acquire && !request.sentAt) request.sentAt = event.at;
      break;
    case Kind::Answered:
      if (event.step == Step::Acquire && !blocks(event.purpose) && isAnswer(event.as<Status>()) &&
          request.sentAt && !request.arrival) {
        std::list<Arrival>& arrivals = arrivals_[indexOf(request.lock = event.lock)];
        request.arrival = arrivals.insert(arrivals.end(), {event.worker, event.at});
      }
      break;
    case Kind::Granted: grant(event, state); break;
    case Kind::GaveUp:
    case Kind::DriverFailed:
    case Kind::Abandoned:
    case Kind::ReleaseBegan:
    case Kind::RequestEnded:
    case Kind::Died: endWait(event.worker, event.at); break;
    default: break;
  }
}

void Fairness::grant(const Event& event, const State& state) {
  WorkerFigures& figures = figures_[indexOf(event.worker)];
  ++figures.grants;
  if (!figures.firstGrant) figures.firstGrant = event.at;

  const Request& request = requests_[indexOf(event.worker)];
  const Time sentAt = request.sentAt.value_or(event.at);
  const std::int64_t passedBy = request.arrival ? (*request.arrival)->overtaken : 0;
  endWait(event.worker, event.at);

  std::int64_t passed = 0;
  const bool reenters = std::ranges::count(state[event.worker].holds, event.lock, &Hold::lock) > 1;
  const bool shares = sharesReads_ && event.mode == Mode::Read;
  // Those ahead may have been given the other permits, and not have heard yet.
  std::int64_t beside = state.permits - std::ssize(state[event.lock].holders);
  for (Arrival& earlier : arrivals_[indexOf(event.lock)]) {
    if (reenters || earlier.answeredAt >= sentAt) break;
    if ((shares && state[earlier.worker].mode == Mode::Read) || beside-- > 0) continue;
    overtake(earlier, event.at);
    ++passed;
  }
  if (passed > 0) overtakes_.push_back(event.at);
  grants_.push_back({event.at - sentAt, std::ssize(grants_) + 1 + passed - passedBy});
}

void Fairness::overtake(Arrival& earlier, Time at) {
  if (++earlier.overtaken != 2 * std::ssize(requests_) + 1 ||
      starved_.size() == mostFindingsOfAKind)
    return;
  const Duration waited = at - *requests_[indexOf(earlier.worker)].sentAt;
  starved_.push_back(
      {FindingKind::Starved,
       at,
       {earlier.worker},
       {{phrase::starved, {earlier.worker, waited, earlier.overtaken}}, {earlier.worker}}});
}

void Fairness::endWait(WorkerId id, Time at) {
  figures_[indexOf(id)] = figuresOf(id, at);
  Request& request = requests_[indexOf(id)];
  if (request.arrival) arrivals_[indexOf(request.lock)].erase(*request.arrival);
  request = {};
}

std::int64_t Fairness::overtakesUntil(Time time) const {
  return std::ranges::upper_bound(overtakes_, time) - overtakes_.begin();
}

Duration Fairness::waitAtPercentile(std::size_t percent) const {
  if (grants_.empty()) return {};
  std::vector<Duration> waits(grants_.size());
  std::ranges::transform(grants_, waits.begin(), &Grant::wait);
  const auto nearestRank =
      waits.begin() + static_cast<std::ptrdiff_t>((waits.size() * percent - 1) / 100);
  std::ranges::nth_element(waits, nearestRank);
  return *nearestRank;
}

WorkerFigures Fairness::figuresOf(WorkerId id, Time now) const {
  WorkerFigures figures = figures_[indexOf(id)];
  figures.longestWait =
      std::max(figures.longestWait, now - requests_[indexOf(id)].sentAt.value_or(now));
  return figures;
}

}  // namespace locklab
