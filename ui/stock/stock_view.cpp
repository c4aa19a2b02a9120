#include "ui/stock/stock_view.h"

#include <QChartView>
#include <QVBoxLayout>

#include "ui/model/scene_view.h"
#include "ui/stock/counters.h"
#include "ui/style/chart_surface.h"
#include "ui/style/paint.h"

namespace locklab::ui {

StockView::StockView(Stage& stage) {
  auto* figures = new SceneView{stage, "stockFigures", paintFigures};
  figures->setFixedHeight(figuresHeight);

  auto* layout = new QVBoxLayout{this};
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(figures);
  QWidget* chart = makeChartView(chart_.chart());
  chart->setAccessibleName(tr("The stock over time"));
  layout->addWidget(chart, 1);
  connect(&stage, &Stage::changed, this, [this, &stage] { chart_.show(stage.scene()); });
}

void StockView::paintFigures(QPainter& painter, const QRectF& box, const Scene& scene) {
  paintCounters(painter, box, countersOf(Panel::Stock, scene), 38);
}

void StockView::paintKey(QPainter& painter, const QRectF& box, const Scene& /*scene*/) {
  QRectF room = box;
  for (const auto& [name, pen] : {std::pair{tr("had − sold"), StockChart::expectedPen()},
                                  {tr("counter"), StockChart::counterPen()}}) {
    const double width = textWidth(name, sans(11));
    if (room.width() < width + 22) return;
    drawLine(painter, room, name, {sans(11), theme().muted, Qt::AlignRight});
    painter.setPen(pen);
    const QPointF end{room.right() - width - 6, room.center().y()};
    painter.drawLine(end - QPointF{14, 0}, end);
    room.setRight(end.x() - 26);
  }
}

}  // namespace locklab::ui
