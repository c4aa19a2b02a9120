#pragma once

#include <QRectF>
#include <QString>

#include <optional>
#include <vector>

#include "core/scenario/scenario.h"
#include "ui/style/shared_image.h"

namespace locklab::ui {

/// The stretch of a run that a timeline shows.
struct TimeSpan {
  Time begin{};
  Duration length = 1s;

  Time end() const { return begin + length; }
  bool operator==(const TimeSpan&) const = default;
};

/// Maps a span of time to a range of x.
struct TimeAxis {
  TimeSpan span;
  double left;
  double width;

  double right() const { return left + width; }
  /// Clamped to the axis.
  double xOf(Time time) const;
  Time timeAt(double x) const;
  bool shows(Time time) const { return time >= span.begin && time <= span.end(); }
  Duration durationOf(double pixels) const;

  /// Round times at least `pixels` apart, and the label of one.
  std::vector<Time> ticks(double pixels) const;
  QString label(Time tick, double pixels) const;
};

/// Which lanes are shown. By default, as many as can be told apart.
struct LaneZoom {
  std::size_t first = 0;
  double leastHeight = 1.2;
};

/// Crowded lanes up to `end`, drawn once for all the slides of an interval.
struct SharedLanes : SharedImage {
  Time end;
};

/// The last frame's crowded lanes, which a move of the playhead alone does not change.
struct KeptLanes {
  /// All that the image depends on, within one run.
  struct View {
    QRectF box;
    double scale;
    TimeSpan span;
    Time end;
    std::size_t events;
    std::size_t firstLane;
    double laneHeight;
    bool isDark;
    bool operator==(const View&) const = default;
  };

  View view{};
  QImage image;
};

/// Where everything in a timeline goes.
struct TimelineLayout {
  struct Parts {
    /// How many locks have a strip.
    std::size_t strips = 1;
    bool overview = true;
    /// Without them, a lane has only its worker's number.
    bool names = true;
  };

  TimelineLayout(const QRectF& whole, TimeSpan span, Time runEnd, std::size_t laneCount,
                 Parts parts, LaneZoom zoom = {});

  /// Lanes this thin have no room for text.
  bool isDense() const { return laneHeight < 15; }
  bool showsLane(WorkerId id) const { return indexOf(id) - firstLane < lanesShown; }
  double middleOf(WorkerId id) const;
  /// The height of a hold.
  double barHeight() const;
  double waitHeight() const { return isDense() ? std::min(laneHeight, 5.0) : 7; }
  QRectF stripOf(LockId lock) const;
  std::optional<LockId> stripAt(QPointF point) const;
  std::optional<WorkerId> laneAt(double y) const;

  QRectF box;
  bool hasNames;
  QRectF ruler;
  std::size_t stripCount;
  /// Around the strips of all locks.
  QRectF ownerStrip;
  /// Just above the lanes, for the captions of bands.
  QRectF captions;
  QRectF lanes;
  QRectF overview;
  TimeAxis axis;
  TimeAxis overviewAxis;
  double laneHeight;
  std::size_t firstLane;
  std::size_t lanesShown;
  SharedLanes* sharedLanes = nullptr;
  KeptLanes* keptLanes = nullptr;
};

}  // namespace locklab::ui
