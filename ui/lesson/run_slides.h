#pragma once

#include <QCoreApplication>
#include <QPainter>

#include "ui/code/listing.h"
#include "ui/lesson/tour.h"
#include "ui/log/log_filter.h"

namespace locklab::ui {

/// The slides that show runs. `room` lies below the slide's heading.
class RunSlides {
  Q_DECLARE_TR_FUNCTIONS(RunSlides)
 public:
  /// The panels, over what has just happened or, once revealed, the verdict.
  static void paintRun(QPainter& painter, QRectF room, const Tour& tour, const Scene& scene,
                       TimeSpan span, const Listing& listing, const LogFilter& log);
  static void paintSideBySide(QPainter& painter, const QRectF& room, const Tour& tour);

  /// The lesson's words on a run, unless the run has gone otherwise. Then, the cause as found.
  static QString outcome(const LessonPart& part, const Scene& scene);

 private:
  static void paintVerdict(QPainter& painter, const QRectF& box, const LessonPart& part,
                           const Scene& scene);
  static void paintLatestEvents(QPainter& painter, const QRectF& box, const Scene& scene,
                                const LogFilter& log);
};

}  // namespace locklab::ui
