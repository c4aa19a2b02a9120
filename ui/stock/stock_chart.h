#pragma once

#include <QPen>

#include "ui/model/scene.h"

class QChart;
class QLineSeries;
class QValueAxis;

namespace locklab::ui {

/// The stock counter beside what it should be, from time 0 to the playhead.
class StockChart {
 public:
  StockChart();

  /// Whoever shows the chart takes ownership of it.
  QChart* chart() const { return chart_; }
  void show(const Scene& scene);

  static QPen counterPen();
  static QPen expectedPen();

 private:
  QChart* chart_;
  QLineSeries* expected_;
  QLineSeries* counter_;
  QValueAxis* time_;
  QValueAxis* stock_;
};

}  // namespace locklab::ui
