#pragma once

#include <QCoreApplication>

#include "ui/export/picture.h"
#include "ui/export/view.h"
#include "ui/model/scene.h"
#include "ui/stock/stock_chart.h"
#include "ui/style/chart_surface.h"
#include "ui/timeline/geometry.h"

namespace locklab::ui {

/// The pictures of an interval of a run, drawn by the window's own painters.
/// They refer to this object, which must outlive them.
class RunSheets {
  Q_DECLARE_TR_FUNCTIONS(RunSheets)
 public:
  /// A longer run is thinned to this many, keeping the moments of its first findings.
  static constexpr std::size_t mostSteps = 300;

  RunSheets(const Document& document, Interval interval, View view);

  /// The view, the verdict at the interval's end, and the settings.
  Picture poster();

  std::size_t stepCount() { return steps().size(); }
  /// One step as a 16:9 slide, which adds the server and the stock.
  Picture slide(std::size_t step);
  const SharedImage& sharedBySlides() const { return lanes_; }
  /// What happened at the step, and the verdict then.
  QString describeStep(std::size_t step);
  QString verdictAtStep(std::size_t step);

 private:
  const std::vector<Time>& steps();
  Scene sceneAt(Time time, Duration afterglow);
  QStringList caption() const;
  /// `paint` fills the view's panel, which is this high.
  Picture posterOf(double height,
                   const std::function<void(QPainter&, const QRectF&, const Scene&)>& paint);
  Picture messagesPoster();
  void paintView(QPainter& painter, const QRectF& box, const Scene& scene,
                 SharedLanes* slidesLanes = nullptr) const;

  void paintStock(QPainter& painter, const QRectF& box, const Scene& scene);

  const Document& document_;
  Interval interval_;
  View view_;
  Cursor cursor_;
  SharedLanes lanes_{{}, interval_.to};
  std::vector<Time> steps_;
  std::size_t stepsInAll_ = 0;
  StockChart stockChart_;
  ChartSurface stockSurface_{stockChart_.chart()};
};

}  // namespace locklab::ui
