#pragma once

#include "core/history/history.h"

namespace locklab {

/// The faults that were made by click, as a scenario would give them: at their times, and a loss
/// at the step that it hit. Those that hit nothing are left out.
std::vector<Fault> clickedFaults(const History& history);

/// The clicks that make a simulated run go the same way again, up to `time`.
std::vector<Fault> clicksToReplay(const History& history, Time time);

/// Takes from the front of a queue of clicks those that have no time, or whose time has come.
std::vector<Fault> takeDue(std::vector<Fault>& clicks, Time now);

}  // namespace locklab
