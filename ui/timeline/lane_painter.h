#pragma once

#include <QCoreApplication>
#include <QPainter>

#include <span>

#include "ui/model/scene.h"
#include "ui/timeline/geometry.h"

namespace locklab::ui {

/// Paints the workers' lanes of a timeline, and the wake-ups between them.
class LanePainter {
  Q_DECLARE_TR_FUNCTIONS(LanePainter)
 public:
  LanePainter(QPainter& painter, const TimelineLayout& layout, const Scene& scene)
      : painter_(painter), layout_(layout), scene_(scene) {}

  void paint();

  // The looks of a lane, which the legend shows too.
  static QColor waitColour(const QColor& colour);
  static QColor waitColour(const TimelineLayout& layout, WorkerId id);
  static void drawUnbacked(QPainter& painter, const QRectF& box);
  static void drawReading(QPainter& painter, const QRectF& box, const QColor& colour);
  static void drawKeeping(QPainter& painter, const QRectF& box, const QColor& colour);
  static void drawPause(QPainter& painter, const QRectF& box);
  static void drawCutOff(QPainter& painter, const QRectF& box);
  static void drawWakeUp(QPainter& painter, QPointF from, QPointF to, double bulge,
                         WakeUp::Result result);

 private:
  /// A span, or several that touch on screen.
  struct Bar {
    WorkerId worker;
    Time begin;
    Time end;
    std::int32_t value;
    bool isOneSpan;
  };

  std::vector<Bar> barsOf(WorkerId id, const Track& track) const;
  QRectF boxOf(const Bar& bar, double height) const;

  void paintBars();
  void paintLongHolds();
  void paintName(WorkerId id);
  void paintHold(const Bar& hold);
  void paintMarks(const Bar& hold, QRectF room);
  void paintRetries(std::span<const Mark> marks, const QRectF& room);
  Time afterHold(const Bar& hold) const;
  double paintEnd(const Bar& hold, const Mark& mark, const QRectF& room, double startWidth);
  // lane_takes.cpp
  bool isReader(WorkerId id) const;
  QString namesOf(std::span<const LockId> locks) const;
  /// What a hold is of, where that needs saying.
  QString labelOf(const Bar& hold) const;
  void paintWanted(const Bar& wait, const QRectF& room);
  void paintReads(const Bar& hold, std::span<const Mark> marks, QRectF room);
  void paintCommit(WorkerId id, const Mark& commit);
  void paintOutcomes(WorkerId id);
  // lane_troubles.cpp
  void paintTrouble(WorkerId id);
  void paintPause(const Bar& pause);
  void paintCutOff(const Bar& cut);
  void paintDeath(const Bar& death);
  void paintWakeUps();
  void paintStarved();
  const RemovedEntry* leaseLostIn(const Bar& bar) const;
  static QString describe(const RemovedEntry& lost);

  QPainter& painter_;
  const TimelineLayout& layout_;
  const Scene& scene_;
  bool hasReaders_ = scene_.scenario().hasReaders();
  /// Of each hold with a pause in it.
  std::vector<std::pair<Bar, QRectF>> betweenLabels_;
};

}  // namespace locklab::ui
