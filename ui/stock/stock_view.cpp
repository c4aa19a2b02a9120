#include "ui/stock/stock_view.h"

#include <QChartView>
#include <QVBoxLayout>

#include "ui/model/scene_view.h"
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
  layout->addWidget(makeChartView(chart_.chart()), 1);
  connect(&stage, &Stage::changed, this, [this, &stage] { chart_.show(stage.scene()); });
}

void StockView::paintFigures(QPainter& painter, const QRectF& box, const Scene& scene) {
  const bool wrong = scene.record.analysis().stock().verdictAt(scene.at) == Verdict::Violated;
  const std::array<std::pair<QString, qint64>, 3> figures{{{tr("had"), scene.scenario().stock},
                                                           {tr("sold"), scene.state.tally.sold},
                                                           {tr("left"), scene.state.stock}}};

  QRectF column{box.left(), box.top(), box.width() / 3, box.height() - 18};
  const QString widest = QString::number(std::max(figures[0].second, figures[1].second));
  const QFont font = fontThatFits(widest, column.width() - 12, 38, 8, true);
  for (const auto& [name, value] : figures) {
    const bool isSold = &name == &figures[1].first;
    drawLine(painter, column, QString::number(value),
             {font, wrong && isSold ? theme().bad : theme().ink, Qt::AlignHCenter});
    drawLine(painter, {column.left(), column.bottom(), column.width(), 16}, name,
             {sans(12), theme().muted, Qt::AlignHCenter});
    column.translate(column.width(), 0);
  }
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
