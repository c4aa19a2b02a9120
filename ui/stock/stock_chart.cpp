#include "ui/stock/stock_chart.h"

#include <QChart>
#include <QLineSeries>
#include <QValueAxis>

#include "ui/style/chart_surface.h"
#include "ui/style/round_step.h"
#include "ui/style/theme.h"

namespace locklab::ui {
namespace {

// A series redraws slowly once it has many more points than there are pixels.
constexpr int cells = 120;

QList<QPointF> staircaseOf(const Track& track, Time until, Duration resolution, double height) {
  QList<QPointF> points;
  const auto add = [&](Time time, std::int32_t value) {
    const QPointF point{toSeconds(time), static_cast<double>(value)};
    // A point that is too near the last would not be seen.
    const bool isNear = !points.empty() &&
                        std::abs(point.y() - points.back().y()) < 0.5 + height / (4 * cells) &&
                        point.x() - points.back().x() < toSeconds(resolution) / 2;
    if (!isNear) points.push_back(point);
  };
  for (const Track::Piece& piece : track.pieces({}, until, resolution)) {
    add(piece.begin, piece.values.highest);
    // Many sales in a row are a slope, not a cliff.
    if (piece.count == 1 || piece.last != piece.values.lowest) {
      add(piece.begin, piece.values.lowest);
      add(piece.begin, piece.last);
    }
    // Rounded, so that the chart is redrawn only when it would look different.
    const Time now = std::max(piece.begin, until / resolution * resolution);
    add(piece.end <= until ? piece.end : now, piece.last);
  }
  return points;
}

}  // namespace

StockChart::StockChart()
    : chart_(makeChart()),
      expected_(new QLineSeries),
      counter_(new QLineSeries),
      time_(makeAxis()),
      stock_(makeAxis()) {
  time_->setGridLineVisible(false);
  time_->setLabelFormat("%g s");
  chart_->addAxis(time_, Qt::AlignBottom);
  chart_->addAxis(stock_, Qt::AlignLeft);

  for (QLineSeries* series : {expected_, counter_}) {
    chart_->addSeries(series);
    series->attachAxis(time_);
    series->attachAxis(stock_);
  }
  expected_->setPen(expectedPen());
  counter_->setPen(counterPen());
}

QPen StockChart::counterPen() {
  return {theme().ink, 2.2};
}

QPen StockChart::expectedPen() {
  return {theme().bad, 1.6, Qt::DashLine};
}

void StockChart::show(const Scene& scene) {
  const Timeline& timeline = scene.timeline();
  const Track::Summary counter = timeline.stock().summary({}, scene.end);
  const Track::Summary expected = timeline.expectedStock().summary({}, scene.end);
  const std::int64_t high = std::max(counter.highest, expected.highest);
  const std::int64_t lowestSeen = std::min(counter.lowest, expected.lowest);
  const std::int64_t low = std::min(lowestSeen, high < 4 ? 0 : high - 4);
  cover(*stock_, low, high, 1, 4);

  const bool ended = scene.record.history().latest().ending.has_value();
  const Duration length = std::max<Duration>(scene.end, ended ? 1ms : 4s);
  cover(*time_, 0, length.count(), 1e-9, 4);

  const Duration resolution{roundStep(length.count() / cells / 2)};
  for (const auto& [series, track] :
       {std::pair{counter_, &timeline.stock()}, {expected_, &timeline.expectedStock()}}) {
    if (const QList<QPointF> points =
            staircaseOf(*track, scene.at, resolution, static_cast<double>(high - low));
        points != series->points()) {
      series->replace(points);
    }
  }
}

}  // namespace locklab::ui
