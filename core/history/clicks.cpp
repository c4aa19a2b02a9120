#include "core/history/clicks.h"

#include <algorithm>
#include <tuple>

namespace locklab {

std::vector<Fault> clicksToReplay(const History& history, Time time) {
  std::vector<Fault> clicks;
  for (std::size_t i = 0; i < history.size() && history[i].at <= time; ++i) {
    const Event event = history[i];
    const bool isFault = event.kind == Kind::FaultFired || event.kind == Kind::FaultMissed;
    if (isFault && event.number < 0) clicks.emplace_back(faultIn(event)).at = event.at;
  }
  return clicks;
}

std::optional<Time> firstDifference(const History& original, const History& replay, Time until,
                                    std::size_t& checked) {
  for (; checked < std::min(original.size(), replay.size()); ++checked) {
    const Event recorded = original[checked];
    const Event replayed = replay[checked];
    const Time at = std::min(recorded.at, replayed.at);
    // A replay that was stopped has not gone another way.
    const bool wasStopped =
        replay.latest().ending == Ending::Stopped && replayed.at == replay.end();
    if (at >= until || wasStopped) break;
    // The code may stand on another line by now, and texts and numbers are each run's own.
    const auto gistOf = [](const Event& event) {
      return std::tuple{event.at, event.kind, event.worker, event.detail,
                        isAboutAnItem(event.kind) ? event.id : RequestId{}};
    };
    if (gistOf(replayed) != gistOf(recorded)) return at;
  }
  return {};
}

std::vector<Fault> takeDue(std::vector<Fault>& clicks, Time now) {
  const auto later =
      std::ranges::find_if(clicks, [&](const Fault& click) { return click.at > now; });
  std::vector<Fault> due{clicks.begin(), later};
  clicks.erase(clicks.begin(), later);
  return due;
}

}  // namespace locklab
