#pragma once

#include <QGraphicsScene>

#include <cstdint>

class QAbstractAxis;
class QChart;
class QChartView;
class QValueAxis;

/// What the lab's charts share.
namespace locklab::ui {

/// With no background, margins or legend.
QChart* makeChart();
void styleAxis(QAbstractAxis& axis);
QValueAxis* makeAxis();
/// Covers `low` to `high`, in counts of `unit`, in about that many round steps, so that it seldom
/// changes.
void cover(QValueAxis& axis, std::int64_t low, std::int64_t high, double unit, int steps);

/// Shows a chart in the window, and owns it.
QChartView* makeChartView(QChart* chart);

/// Draws a chart into a picture, and owns it.
class ChartSurface {
 public:
  explicit ChartSurface(QChart* chart);
  void paint(QPainter& painter, const QRectF& box);

 private:
  QGraphicsScene scene_;
  QChart* chart_;
};

}  // namespace locklab::ui
