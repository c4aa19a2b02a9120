#pragma once

#include <QSplitter>

#include "ui/model/stage.h"

namespace locklab::ui {

class TimelineView;
class Viewport;

/// All the views of one run, laid out.
class RunPanels : public QSplitter {
  Q_OBJECT
 public:
  RunPanels(Stage& stage, Viewport& viewport);

 signals:
  /// For a worker's lane, or with no worker for the servers.
  void faultMenuRequested(locklab::WorkerId worker, QPoint globalPosition);

 private:
  QWidget* makeMiddle(Stage& stage);
  QWidget* makeSide(Stage& stage);
  static QWidget* makeCode(Stage& stage);
  static QWidget* makeEvents(Stage& stage);

  TimelineView* timeline_;
};

}  // namespace locklab::ui
