#pragma once

#include <QCoreApplication>
#include <QPainter>

#include <map>

#include "ui/model/scene.h"

namespace locklab::ui {

/// Paints the wait-for graph: an arrow from each lock to its holders, and from each waiter to its
/// lock. Workers and locks stand in a ring, in such an order that a deadlock runs round it.
class WaitsPainter {
  Q_DECLARE_TR_FUNCTIONS(WaitsPainter)

 public:
  WaitsPainter(QPainter& painter, const QRectF& box, const Scene& scene);

  void paint();

  static QString heading() { return tr("Waits"); }
  /// Whether the run has more to show here than the timeline does.
  static bool suits(const RunHeader& run) { return !run.isOneMutex(); }

 private:
  void chooseCast();
  void layOut();
  void paintEdges(WorkerId id);
  void paintArrow(QPointF from, QPointF to, const QPen& pen, double grown);
  void paintWorker(WorkerId id, QPointF at);
  void paintLock(LockId lock, QPointF at);
  void paintKey();
  bool isInCycle(WorkerId id) const;

  QPainter& painter_;
  QRectF box_;
  QRectF ring_;
  const Scene& scene_;
  /// The one that stands at this moment, if any.
  const Finding* deadlock_;
  std::vector<WorkerId> cast_;
  std::map<WorkerId, QPointF> workers_;
  std::map<LockId, QPointF> locks_;
};

}  // namespace locklab::ui
