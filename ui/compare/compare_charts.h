#pragma once

#include <QCoreApplication>

#include "core/study/comparison.h"

class QChart;

namespace locklab::ui {

/// Whoever shows the chart takes ownership of it.
struct TitledChart {
  QString title;
  QChart* chart;
};

/// The charts of a finished comparison. Whiskers run from the lowest round to the highest.
class CompareCharts {
  Q_DECLARE_TR_FUNCTIONS(CompareCharts)
 public:
  explicit CompareCharts(const Comparison& comparison)
      : comparison_(comparison), recipes_(comparison.study().recipes.size()) {}

  std::vector<TitledChart> at(std::size_t point) const;
  std::vector<TitledChart> alongSweep() const;

 private:
  QChart* ranks(std::size_t point) const;
  QChart* grants(std::size_t point) const;
  QChart* waits(std::size_t point) const;
  QChart* bars(std::size_t point, const Figure& figure) const;
  QChart* trend(const Figure& figure) const;

  const Comparison& comparison_;
  std::size_t recipes_;
};

}  // namespace locklab::ui
