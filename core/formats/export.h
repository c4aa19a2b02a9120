#pragma once

#include <functional>
#include <iosfwd>

#include "core/analysis/run_record.h"

namespace locklab {

/// A stretch of a run, with both its ends.
struct Interval {
  Time from{};
  Time to = Time::max();
};

/// Is told now and then what share of the work is done. It may throw to cancel, or be empty.
using Progress = std::function<void(double)>;

// Times stay those of the run, and spans that cross the interval's edge are clipped. A failure to
// write shows in the state of `out`.

/// A header and one row an event.
void writeCsv(const RunRecord& record, Interval interval, std::ostream& out,
              const Progress& progress = {});
/// Chrome trace events, for Perfetto.
void writeTrace(const RunRecord& record, Interval interval, std::ostream& out,
                const Progress& progress = {});
/// A Jepsen mutex history, which is empty for a run with no lock.
void writeEdn(const RunRecord& record, Interval interval, std::ostream& out,
              const Progress& progress = {});

}  // namespace locklab
