#pragma once

#include "core/history/history.h"

namespace locklab {

/// The faults that were made by click, as a scenario would give them: at their times, and a loss
/// at the step that it hit. Those that hit nothing are left out.
std::vector<Fault> clickedFaults(const History& history);

}  // namespace locklab
