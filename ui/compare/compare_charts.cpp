#include "ui/compare/compare_charts.h"

#include <QBarCategoryAxis>
#include <QBarSeries>
#include <QBarSet>
#include <QChart>
#include <QHorizontalStackedBarSeries>
#include <QLineSeries>
#include <QScatterSeries>
#include <QValueAxis>

#include <cmath>

#include "ui/compare/recipe_look.h"
#include "ui/style/chart_surface.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace locklab::ui {
namespace {

constexpr std::size_t mostDots = 250;
constexpr std::size_t mostWorkersAsBars = 12;
constexpr double barShare = 0.8;

/// A chart with its two axes, to which series are added.
struct Plot {
  Plot(QAbstractAxis* across, QAbstractAxis* up) : chart(makeChart()), x(across), y(up) {
    x->setGridLineVisible(x->type() == QAbstractAxis::AxisTypeValue &&
                          y->type() != QAbstractAxis::AxisTypeValue);
    y->setGridLineVisible(y->type() == QAbstractAxis::AxisTypeValue);
    chart->addAxis(x, Qt::AlignBottom);
    chart->addAxis(y, Qt::AlignLeft);
  }

  void add(QAbstractSeries* series) const {
    chart->addSeries(series);
    series->attachAxis(x);
    series->attachAxis(y);
  }

  void addLine(const QList<QPointF>& points, const QPen& pen) const {
    auto* line = new QLineSeries;
    line->replace(points);
    line->setPen(pen);
    add(line);
  }

  void addDots(const QList<QPointF>& points, std::size_t recipe, double size) const {
    auto* dots = new QScatterSeries;
    dots->replace(points);
    dots->setMarkerShape(hasRoundMarker(recipe) ? QScatterSeries::MarkerShapeCircle
                                                : QScatterSeries::MarkerShapeRectangle);
    dots->setMarkerSize(size);
    dots->setBrush(recipeColour(recipe));
    dots->setPen(QPen{Qt::transparent});
    add(dots);
  }

  void addWhisker(QPointF from, QPointF to) const {
    if (from != to) addLine({from, to}, QPen{theme().ink, 1.4});
  }

  QChart* chart;
  QAbstractAxis* x;
  QAbstractAxis* y;
};

QBarCategoryAxis* categoryAxis(const QStringList& names) {
  auto* axis = new QBarCategoryAxis;
  axis->append(names);
  styleAxis(*axis);
  return axis;
}

QBarSet* barsOf(std::size_t recipe, const QList<double>& values) {
  auto* set = new QBarSet{{}};
  set->append(values);
  set->setBrush(recipeColour(recipe));
  set->setPen(QPen{Qt::transparent});
  return set;
}

/// Set after the series are attached, since attaching one changes the range.
void coverUpTo(QAbstractAxis* axis, double highest, bool whole = false) {
  const double unit = whole ? 1 : 1e-3;
  cover(*static_cast<QValueAxis*>(axis), 0,
        std::max<std::int64_t>(std::llround(std::ceil(highest / unit)), whole ? 1 : 1000), unit,
        whole ? 6 : 5);
}

/// `spreads` has a row for each recipe and a column for each category.
void addGroupedBars(const Plot& plot, const std::vector<std::vector<Spread>>& spreads) {
  auto* series = new QBarSeries;
  series->setBarWidth(barShare);
  for (std::size_t recipe = 0; recipe < spreads.size(); ++recipe) {
    QList<double> medians;
    for (const Spread& spread : spreads[recipe]) medians << spread.median;
    series->append(barsOf(recipe, medians));
  }
  plot.add(series);
  for (std::size_t recipe = 0; recipe < spreads.size(); ++recipe) {
    double x = barShare *
               ((static_cast<double>(recipe) + 0.5) / static_cast<double>(spreads.size()) - 0.5);
    for (const Spread& spread : spreads[recipe]) {
      plot.addWhisker({x, spread.lowest}, {x, spread.highest});
      ++x;
    }
  }
}

/// For too many columns to be bars: a line of the medians between faint ones of the extremes.
void addBands(const Plot& plot, const std::vector<std::vector<Spread>>& spreads) {
  for (std::size_t recipe = 0; recipe < spreads.size(); ++recipe) {
    for (const auto part : {&Spread::lowest, &Spread::highest, &Spread::median}) {
      QList<QPointF> line;
      for (const Spread& spread : spreads[recipe])
        line << QPointF{static_cast<double>(line.size() + 1), spread.*part};
      plot.addLine(line, part == &Spread::median ? recipePen(recipe, 1.6)
                                                 : QPen{withAlpha(recipeColour(recipe), 0.25)});
    }
  }
}

/// What a chart multiplies a figure by.
double scaleOf(const Figure& figure) {
  return figure.unit == Figure::Unit::Share ? 100 : figure.unit == Figure::Unit::Seconds ? 1000 : 1;
}

}  // namespace

std::vector<TitledChart> CompareCharts::at(std::size_t point) const {
  const Figure& wakeUps = figure(Figure::Id::WakeUps);
  const Figure& commands = figure(Figure::Id::Commands);
  return {{tr("Grant rank, by arrival rank"), ranks(point)},
          {tr("Grants, by worker"), grants(point)},
          {tr("Wait in ms, by percentile"), waits(point)},
          {say({wakeUps.name}), bars(point, wakeUps)},
          {say({commands.name}), bars(point, commands)}};
}

std::vector<TitledChart> CompareCharts::alongSweep() const {
  using enum Figure::Id;
  std::vector<TitledChart> charts;
  for (const Figure::Id id : {WakeUps, Commands, Overtaken, LongestWait, Speed}) {
    const QString name = say({figure(id).name});
    charts.push_back({id == Overtaken     ? tr("%1, in %").arg(name)
                      : id == LongestWait ? tr("%1, in ms").arg(name)
                                          : name,
                      trend(figure(id))});
  }
  return charts;
}

// A fair lock is the diagonal.
QChart* CompareCharts::ranks(std::size_t point) const {
  const Plot plot{makeAxis(), makeAxis()};
  double highest = 0;
  for (std::size_t recipe = 0; recipe < recipes_; ++recipe) {
    const std::vector<Grant>& grants = comparison_.samples(point, recipe).front().grants;
    // Of many grants, each stretch shows the one that is furthest out of turn.
    const std::size_t stride = grants.size() / mostDots + 1;
    QList<QPointF> dots;
    for (std::size_t i = 0; i < grants.size(); ++i) {
      const QPointF dot{static_cast<double>(grants[i].arrivalRank), static_cast<double>(i + 1)};
      if (i % stride == 0) dots << dot;
      if (std::abs(dot.x() - dot.y()) > std::abs(dots.last().x() - dots.last().y()))
        dots.last() = dot;
      highest = std::max({highest, dot.x(), dot.y()});
    }
    plot.addDots(dots, recipe, hasRoundMarker(recipe) ? 5 : 3);
  }
  coverUpTo(plot.x, highest, true);
  coverUpTo(plot.y, highest, true);
  return plot.chart;
}

QChart* CompareCharts::grants(std::size_t point) const {
  const std::size_t workers = comparison_.samples(point, 0).front().report.workers.size();
  const bool asBars = workers <= mostWorkersAsBars;
  QStringList names;
  for (std::size_t i = 0; i < workers; ++i) names << QString::number(i + 1);
  const Plot plot{asBars ? static_cast<QAbstractAxis*>(categoryAxis(names)) : makeAxis(),
                  makeAxis()};

  std::vector<std::vector<Spread>> spreads(recipes_);
  double highest = 0;
  for (std::size_t recipe = 0; recipe < recipes_; ++recipe) {
    for (std::size_t i = 0; i < workers; ++i) {
      highest = std::max(
          highest,
          spreads[recipe].emplace_back(comparison_.grantsOf(point, recipe, workerAt(i))).highest);
    }
  }
  asBars ? addGroupedBars(plot, spreads) : addBands(plot, spreads);
  if (!asBars) coverUpTo(plot.x, static_cast<double>(workers), true);
  coverUpTo(plot.y, highest, true);
  return plot.chart;
}

// Each round has its own line.
QChart* CompareCharts::waits(std::size_t point) const {
  constexpr std::size_t percentiles = 200;
  const Plot plot{makeAxis(), makeAxis()};
  double highest = 0;
  for (std::size_t recipe = 0; recipe < recipes_; ++recipe) {
    for (const Sample& sample : comparison_.samples(point, recipe)) {
      std::vector<Grant> grants = sample.grants;
      if (grants.empty()) continue;
      std::ranges::sort(grants, {}, &Grant::wait);
      QList<QPointF> line;
      for (std::size_t i = 0; i <= percentiles; ++i) {
        const Grant& grant = grants[std::min(grants.size() - 1, i * grants.size() / percentiles)];
        line << QPointF{100.0 * static_cast<double>(i) / percentiles, 1000 * toSeconds(grant.wait)};
      }
      highest = std::max(highest, line.last().y());
      plot.addLine(line, recipePen(recipe, comparison_.study().rounds == 1 ? 2.2 : 1.3));
    }
  }
  coverUpTo(plot.x, 100, true);
  coverUpTo(plot.y, highest);
  return plot.chart;
}

QChart* CompareCharts::bars(std::size_t point, const Figure& figure) const {
  // The axis counts from the bottom, and the first recipe goes on top.
  const auto rowOf = [&](std::size_t recipe) {
    return static_cast<qsizetype>(recipes_ - 1 - recipe);
  };
  QStringList names;
  std::vector<Spread> spreads;
  auto* series = new QHorizontalStackedBarSeries;
  for (std::size_t recipe = 0; recipe < recipes_; ++recipe) {
    const Spread& spread = spreads.emplace_back(comparison_.spread(point, recipe, figure));
    names.prepend(
        qs(comparison_.study().recipes[recipe] + "<br><b>" + figure.text(spread.median) + "</b>"));
    QList<double> values(static_cast<qsizetype>(recipes_), 0);
    values[rowOf(recipe)] = spread.median;
    series->append(barsOf(recipe, values));
  }
  const Plot plot{makeAxis(), categoryAxis(names)};
  plot.add(series);
  for (std::size_t recipe = 0; recipe < recipes_; ++recipe) {
    const auto row = static_cast<double>(rowOf(recipe));
    plot.addWhisker({spreads[recipe].lowest, row}, {spreads[recipe].highest, row});
  }
  coverUpTo(plot.x, std::ranges::max(spreads, {}, &Spread::highest).highest);
  return plot.chart;
}

QChart* CompareCharts::trend(const Figure& figure) const {
  QStringList values;
  for (const std::string& value : comparison_.study().sweep->values) values << qs(value);
  const Plot plot{categoryAxis(values), makeAxis()};
  const double scale = scaleOf(figure);
  double highest = 0;
  for (std::size_t recipe = 0; recipe < recipes_; ++recipe) {
    QList<QPointF> line;
    for (std::size_t point = 0; point < comparison_.study().points(); ++point) {
      const Spread spread = comparison_.spread(point, recipe, figure);
      const auto x = static_cast<double>(point);
      line << QPointF{x, scale * spread.median};
      plot.addWhisker({x, scale * spread.lowest}, {x, scale * spread.highest});
      highest = std::max(highest, scale * spread.highest);
    }
    plot.addLine(line, recipePen(recipe));
    plot.addDots(line, recipe, 7);
  }
  static_cast<QBarCategoryAxis*>(plot.x)->setRange(values.first(), values.last());
  coverUpTo(plot.y, highest);
  return plot.chart;
}

}  // namespace locklab::ui
