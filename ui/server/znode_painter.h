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

  void paintQueue();
  double paintGone(double top, double height);
  void paintQueueWatches();
  void paintSingleNode();
  void paintWatchers(const QRectF& node);

  QRectF addRow(const ItemId& item, double top, double height);
  const Row* rowOf(const ItemId& item) const;
  double glowOf(const WorkerState& worker) const;
  void drawWatch(QPointF from, QPointF to, double bulge, const QColor& colour, double glow);

  QPainter& painter_;
  QRectF box_;
  const Scene& scene_;
  EntryCard card_;
  std::vector<Row> rows_;
};

}  // namespace locklab::ui
