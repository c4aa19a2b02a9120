#include "core/history/clicks.h"

#include <algorithm>

namespace locklab {
namespace {

/// How many times the worker had begun the step before the event at `index`.
std::int32_t stepsBefore(const History& history, std::size_t index, WorkerId worker, Step step) {
  std::int32_t count = 0;
  for (std::size_t i = 0; i < index; ++i) {
    const Event& event = history[i];
    if (event.kind != Kind::Called || event.worker != worker || nodeNumber(serverOf(event)) > 1)
      continue;
    if (event.step == step || (step == Step::Read && readsStock(event))) ++count;
  }
  return count;
}

}  // namespace

std::vector<Fault> clickedFaults(const History& history) {
  std::vector<Fault> faults;
  for (std::size_t i = 0; i < history.size(); ++i) {
    const Event& event = history[i];
    if (event.kind != Kind::FaultFired || event.sequence >= 0) continue;
    Fault& fault = faults.emplace_back(faultIn(event));
    if (fault.before) {
      fault.nth = stepsBefore(history, i, fault.worker, *fault.before) + 1;
    } else {
      fault.at =
          std::min<Time>(std::chrono::ceil<std::chrono::milliseconds>(event.at), longestDuration);
    }
  }
  return faults;
}

std::vector<Fault> clicksToReplay(const History& history, Time time) {
  std::vector<Fault> clicks;
  for (std::size_t i = 0; i < history.size() && history[i].at <= time; ++i) {
    const Event& event = history[i];
    const bool isFault = event.kind == Kind::FaultFired || event.kind == Kind::FaultMissed;
    if (isFault && event.sequence < 0) clicks.emplace_back(faultIn(event)).at = event.at;
  }
  return clicks;
}

std::vector<Fault> takeDue(std::vector<Fault>& clicks, Time now) {
  const auto later =
      std::ranges::find_if(clicks, [&](const Fault& click) { return click.at > now; });
  std::vector<Fault> due{clicks.begin(), later};
  clicks.erase(clicks.begin(), later);
  return due;
}

}  // namespace locklab
