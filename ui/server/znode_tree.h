#pragma once

#include "ui/server/entry_card.h"

namespace locklab::ui {

/// Paints the lock's znodes, with an arrow for each watch that flashes when the watch fires.
class ZnodeTree {
  Q_DECLARE_TR_FUNCTIONS(ZnodeTree)
 public:
  ZnodeTree(QPainter& painter, const QRectF& box, const Scene& scene);

  void paint();

 private:
  struct Row {
    Name name;
    QRectF box;
  };

  void paintQueue();
  double paintGone(double top, double height);
  void paintQueueWatches();
  void paintSingleNode();
  void paintWatchers(const QRectF& node);

  QRectF addRow(const Name& name, double top, double height);
  const Row* rowOf(const Name& name) const;
  double glowOf(const WorkerState& worker) const;
  void drawWatch(QPointF from, QPointF to, double bulge, const QColor& colour, double glow);

  QPainter& painter_;
  QRectF box_;
  const Scene& scene_;
  EntryCard card_;
  std::vector<Row> rows_;
};

}  // namespace locklab::ui
