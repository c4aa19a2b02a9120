#pragma once

#include "core/history/history.h"

namespace locklab {

/// The clicks that make a simulated run go the same way again, up to `time`.
std::vector<Fault> clicksToReplay(const History& history, Time time);

/// When a replay first differs from the original before `until`, as far as it has got. `checked`
/// counts the events that have been found the same, so that a growing replay is read once.
std::optional<Time> firstDifference(const History& original, const History& replay, Time until,
                                    std::size_t& checked);

/// Takes from the front of a queue of clicks those that have no time, or whose time has come.
std::vector<Fault> takeDue(std::vector<Fault>& clicks, Time now);

}  // namespace locklab
