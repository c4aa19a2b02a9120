#pragma once

#include <algorithm>

#include "ui/model/document.h"

namespace locklab::ui {

/// All that a painter may look at: a run, at one moment. A picture depends on nothing else, so
/// scrubbing, stepping and playing all show the same thing.
struct Scene {
  const Document& record;
  /// The state at `at`.
  const State& state;
  Time at;
  /// The latest moment that is known.
  Time end;
  /// For how much of the run's time a change stays highlighted.
  Duration afterglow;

  const RunHeader& header() const { return record.header(); }
  const Scenario& scenario() const { return record.header().scenario; }
  const Timeline& timeline() const { return record.timeline(); }
  bool hasBegun() const { return record.history().size() > 0; }

  /// 1 for something that has just happened, falling to 0.
  double glowOf(Time happenedAt) const {
    return std::clamp(1 - toSeconds(at - happenedAt) / toSeconds(afterglow), 0.0, 1.0);
  }
};

}  // namespace locklab::ui
