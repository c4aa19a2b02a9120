#pragma once

#include <QWidget>

#include "ui/compare/compare_slides.h"
#include "ui/model/playhead.h"

namespace locklab::ui {

/// A comparison's slides on a projector, with a clicker's keys.
class CompareShow : public QWidget {
  Q_OBJECT
 public:
  CompareShow(std::shared_ptr<const ComparedRuns> runs, std::size_t point, Playhead& playhead);

 signals:
  void left();

 private:
  void paintEvent(QPaintEvent* event) override;
  void turnTo(std::size_t slide);

  std::shared_ptr<const ComparedRuns> runs_;
  CompareSlides slides_;
  Playhead& playhead_;
  std::size_t slide_ = 0;
  bool isBlank_ = false;
};

}  // namespace locklab::ui
