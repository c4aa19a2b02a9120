#pragma once

#include <QWidget>

#include "ui/compare/compared_runs.h"
#include "ui/model/stage.h"
#include "ui/timeline/viewport.h"

namespace locklab::ui {

/// A finished comparison at one point of its sweep: the sentences, the timelines on one axis with
/// one playhead, the servers, and the charts.
class CompareView : public QWidget {
  Q_OBJECT
 public:
  /// With `wholeSweep`, the sentences and charts are of the sweep, and the runs of `point`.
  CompareView(std::shared_ptr<const ComparedRuns> runs, std::size_t point, bool wholeSweep,
              Playhead& playhead);

  /// To the nearest step in any of the runs.
  void step(bool forward) const;

 private:
  QWidget* makeRuns(std::size_t point, Playhead& playhead);
  QLayout* makeCharts(std::size_t point, bool wholeSweep);

  std::shared_ptr<const ComparedRuns> runs_;
  Viewport* viewport_;
  std::vector<Stage*> stages_;
};

}  // namespace locklab::ui
