#pragma once

#include <QWidget>

#include "ui/model/stage.h"
#include "ui/stock/stock_chart.h"

namespace locklab::ui {

/// Had, sold and left as large numbers, over the chart.
class StockView : public QWidget {
  Q_OBJECT
 public:
  static constexpr int figuresHeight = 58;

  explicit StockView(Stage& stage);

  static void paintFigures(QPainter& painter, const QRectF& box, const Scene& scene);
  /// Names the chart's two lines, flush right.
  static void paintKey(QPainter& painter, const QRectF& box, const Scene& scene);

 private:
  StockChart chart_;
};

}  // namespace locklab::ui
