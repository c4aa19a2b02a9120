#pragma once

#include "core/analysis/analysis.h"

namespace locklab {

/// A run at one moment, in two sentences.
struct Headline {
  Verdicts verdicts;
  Message title;
  /// The cause of the worst violation, or else what the lock is doing.
  Message detail;
  /// The time of the finding that `detail` tells of.
  std::optional<Time> findingAt;
};

/// `state` is the state at `time`.
Headline headlineAt(Time time, const RunHeader& header, const Analysis& analysis,
                    const State& state);

}  // namespace locklab
