#pragma once

#include <QCoreApplication>
#include <QPainter>

#include "core/lesson/lesson.h"
#include "ui/code/listing.h"
#include "ui/log/log_filter.h"
#include "ui/model/scene.h"
#include "ui/timeline/geometry.h"

namespace locklab::ui {

/// The slides that show runs. `room` lies below the slide's heading.
class RunSlides {
  Q_DECLARE_TR_FUNCTIONS(RunSlides)
 public:
  struct Shown {
    const LessonPart& part;
    std::vector<Panel> panels;
    bool isRevealed;
  };

  /// The panels, over what has just happened or, once revealed, the verdict.
  static void paintRun(QPainter& painter, QRectF room, const Shown& shown, const Scene& scene,
                       TimeSpan span, const Listing& listing, const LogFilter& log);
  static void paintSideBySide(QPainter& painter, const QRectF& room, const Lesson& lesson,
                              std::span<const std::shared_ptr<const Document>> runs);

  /// Long enough that what a click has brought is still lit where it stops.
  static Duration afterglowIn(TimeSpan span) { return span.length / 9 + 1ns; }
  /// As in the log, except that it keeps how the run ended for the verdict.
  static QString textOf(const Event& event, const Document& run);

  /// The lesson's words on a run, unless the run has gone otherwise. Then, the cause as found.
  static QString outcome(const LessonPart& part, const Scene& scene);

  struct Title {
    QString text;
    bool isBad;
  };
  /// The headline, except that a fix leads with what it saved.
  static Title titleOf(const LessonPart& part, const Scene& scene);

 private:
  static void paintVerdict(QPainter& painter, const QRectF& box, const LessonPart& part,
                           const Scene& scene);
  static void paintLatestEvents(QPainter& painter, const QRectF& box, const Scene& scene,
                                const LogFilter& log);
};

}  // namespace locklab::ui
