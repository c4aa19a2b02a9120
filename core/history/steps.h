#pragma once

#include <optional>
#include <vector>

#include "core/history/history.h"

namespace locklab {

/// Whether the event changes the picture enough to stop at, when a run is stepped through.
bool isStep(const Event& event);

std::optional<Time> stepAfter(const History& history, Time time);
std::optional<Time> stepBefore(const History& history, Time time);

/// The same for events of any kind.
std::optional<Time> eventAfter(const History& history, Time time);
std::optional<Time> eventBefore(const History& history, Time time);

/// The moments at which to stop when a whole run is shown to a class: one after each burst of
/// steps, so at most about a hundred. The last is the run's end.
std::vector<Time> beatsOf(const History& history);

}  // namespace locklab
