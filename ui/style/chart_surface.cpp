#include "ui/style/chart_surface.h"

#include <QChartView>
#include <QGraphicsLayout>
#include <QValueAxis>

#include "ui/style/round_step.h"
#include "ui/style/theme.h"

namespace locklab::ui {

QChart* makeChart() {
  auto* chart = new QChart;
  chart->setBackgroundVisible(false);
  chart->setMargins({});
  chart->layout()->setContentsMargins(0, 0, 0, 0);
  chart->legend()->hide();
  return chart;
}

void styleAxis(QAbstractAxis& axis) {
  axis.setLabelsFont(sans(11));
  axis.setLabelsColor(theme().muted);
  axis.setLineVisible(false);
  axis.setGridLineColor(withAlpha(theme().rule, 0.7));
  axis.setTruncateLabels(false);
}

QValueAxis* makeAxis() {
  auto* axis = new QValueAxis;
  styleAxis(*axis);
  axis->setLabelFormat("%.10g");
  return axis;
}

void cover(QValueAxis& axis, std::int64_t low, std::int64_t high, double unit, int steps) {
  const std::int64_t step = roundStep((high - low + steps - 1) / steps);
  const std::int64_t from = (low < 0 ? low - step + 1 : low) / step;
  const std::int64_t to = std::max(from + 1, (high + step - 1) / step);
  axis.setRange(static_cast<double>(from * step) * unit, static_cast<double>(to * step) * unit);
  axis.setTickCount(static_cast<int>(to - from + 1));
}

QChartView* makeChartView(QChart* chart) {
  auto* view = new QChartView{chart};
  view->setRenderHint(QPainter::Antialiasing);
  view->setFrameShape(QFrame::NoFrame);
  view->setBackgroundBrush(theme().paper);
  view->setFocusPolicy(Qt::NoFocus);
  view->setMinimumSize(160, 100);
  view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  return view;
}

ChartSurface::ChartSurface(QChart* chart) : chart_(chart) {
  scene_.addItem(chart);
}

void ChartSurface::paint(QPainter& painter, const QRectF& box) {
  const QRectF own{{}, box.size()};
  chart_->setGeometry(own);
  // A chart lays itself out when the event loop next runs, which an export cannot wait for.
  chart_->layout()->invalidate();
  chart_->layout()->activate();
  scene_.render(&painter, box, own);
}

}  // namespace locklab::ui
