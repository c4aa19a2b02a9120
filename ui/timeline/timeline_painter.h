#pragma once

#include <QCoreApplication>
#include <QPainter>

#include "ui/model/scene.h"
#include "ui/timeline/geometry.h"

namespace locklab::ui {

/// A lock that is on no server has no strip.
inline std::size_t stripsOf(const RunRecord& run) {
  return run.header().lock.server ? run.timeline().strips().size() : 0;
}

/// Paints who holds the lock over time. The cost depends on the pixels, not on the events.
class TimelinePainter {
  Q_DECLARE_TR_FUNCTIONS(TimelinePainter)
 public:
  TimelinePainter(QPainter& painter, const TimelineLayout& layout, const Scene& scene)
      : painter_(painter), layout_(layout), scene_(scene) {}

  void paint(bool withPlayhead = true);

 private:
  std::vector<Track::Piece> piecesOf(const Track& track, const TimeAxis& axis,
                                     double pixels = 2) const;
  bool isCrowdedIn(const Track& track, const TimeAxis& axis) const;
  QRectF boxOf(const Track::Piece& piece, const TimeAxis& axis, const QRectF& row) const;
  void paintRowName(const QRectF& row, const QString& name, bool bold);
  QRectF playheadFlag() const;

  void paintRuler(bool withPlayhead);
  QString nameOfStrip(LockId lock) const;
  void paintSharers(LockId lock, const TimeAxis& axis, const QRectF& row, bool withCounts);
  void paintOwners(LockId lock, const TimeAxis& axis, const QRectF& row, double opacity);
  void paintLease(LockId lock);
  void paintOverlaps();
  void paintOutages();
  void paintFaults();
  void paintPlayhead();
  void paintOverview();

  QPainter& painter_;
  const TimelineLayout& layout_;
  const Scene& scene_;
};

}  // namespace locklab::ui
