#pragma once

#include <vector>

#include "core/analysis/request_log.h"
#include "core/history/run_header.h"

namespace locklab {

/// Who waits for whom at one moment. A worker is in it once it has been kept waiting, and a hold
/// until the server is known to have let it go.
class WaitGraph {
 public:
  WaitGraph(const LockDesign& lock, const State& state, const RequestLogs& logs)
      : lock_(lock), state_(state), logs_(logs) {}

  /// A shortest cycle that begins with this worker, in which each waits for the next. Empty if
  /// there is none, or a permit outside it may still come free.
  std::vector<WorkerId> cycleThrough(WorkerId start) const;

 private:
  /// Adds those of the waiter's blockers that are blocked themselves. False if it can go on
  /// without them.
  bool addBlockers(WorkerId waiter, std::vector<WorkerId>& blockers) const;
  std::int32_t backedHolds(WorkerId holder, LockId lock) const;
  WorkerId writerAheadOf(WorkerId reader) const;

  const LockDesign& lock_;
  const State& state_;
  const RequestLogs& logs_;
};

}  // namespace locklab
