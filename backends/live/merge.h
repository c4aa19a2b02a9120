#pragma once

#include <span>
#include <vector>

#include "backends/workers/event_ring.h"

namespace locklab {

/// Moves the rings' events up to `now` into `events`, in order of time. Read `now` from the clock
/// before the call: no event at an earlier time can then come later.
void mergeRings(std::span<EventRing> rings, Time now, std::vector<Event>& events, Texts& texts);

}  // namespace locklab
