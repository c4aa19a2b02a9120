#pragma once

#include "ui/server/entry_card.h"

namespace locklab::ui {

/// Paints the lock's znodes, with an arrow for each watch that flashes when the watch fires.
class ZnodePainter {
  Q_DECLARE_TR_FUNCTIONS(ZnodePainter)
 public:
  ZnodePainter(QPainter& painter, const QRectF& box, const Scene& scene);

  void paint();

 private:
  struct Row {
    ItemId item;
    QRectF box;
  };

  /// What a worker sleeps on, where its process has one field for that.
  enum class Latch : std::uint8_t { None, InTheField, Replaced };

  void paintQueue();
  double paintGone(double top, double height);
  void paintQueueWatches();
  void paintSingleNode();
  void paintWatchers(const QRectF& node);
  void paintWatcher(QRectF chip, WorkerId id, double glow);
  QString statusOf(WorkerId id, double glow) const;
  Latch latchOf(WorkerId id) const;

  QRectF addRow(const ItemId& item, double top, double height);
  const Row* rowOf(const ItemId& item) const;
  double glowOf(const WorkerState& worker) const;
  void drawWatch(QPointF from, QPointF to, double bulge, const QColor& colour, double glow);

  QPainter& painter_;
  QRectF box_;
  const Scene& scene_;
  /// The run has no other.
  const LockState& lock_;
  EntryCard card_;
  std::vector<Row> rows_;
};

}  // namespace locklab::ui
