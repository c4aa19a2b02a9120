#pragma once

#include "core/formats/mutex_history.h"

namespace locklab {

/// A mutex history as the events of workers, for a timeline.
struct MutexLanes {
  std::vector<Event> events;
  /// The processes that used each lane: "0, 5, 10, …". There is at least one lane.
  std::vector<std::string> names;
  /// Each operation's lane. None if it came while 2,000 lanes were busy.
  std::vector<WorkerId> laneOf;
};

/// A hold runs from an acquire's `:ok` to the invocation of a release that did not fail: the
/// process's own if it has a hold, else anyone's. So holds overlap only in a violation.
MutexLanes layOutLanes(const MutexHistory& history);

}  // namespace locklab
