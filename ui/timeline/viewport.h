#pragma once

#include "core/scenario/scenario.h"
#include "ui/model/playhead.h"
#include "ui/timeline/geometry.h"

namespace locklab::ui {

/// The stretch of time that timelines show. It scrolls to keep a moving playhead in sight.
class Viewport : public QObject {
  Q_OBJECT
 public:
  explicit Viewport(Playhead& playhead);

  const TimeSpan& span() const { return span_; }

  /// Starts at time 0, at a scale that suits the scenario's holds.
  void frame(const Scenario& scenario);
  /// `margin` is the share that is left after the end, for labels.
  void fitAll(double margin = 0.06);
  /// Like `fitAll`, unless the user has chosen a scale or the run is much longer than the view.
  void fitIfUntouched(bool evenIfLong);
  void zoom(double factor, Time anchor);
  void panTo(Time begin);

 signals:
  void changed();

 private:
  void set(TimeSpan span);
  void trackPlayhead();

  Playhead& playhead_;
  TimeSpan span_;
  bool touched_ = false;
};

}  // namespace locklab::ui
