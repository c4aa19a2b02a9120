#pragma once

#include <QSplitter>

#include "ui/export/view.h"
#include "ui/model/stage.h"

namespace locklab::ui {

class Session;
class Tabs;
class TimelineView;
class Viewport;

/// All the views of one run, laid out.
class RunPanels : public QSplitter {
  Q_OBJECT
 public:
  RunPanels(Session& session, Stage& stage, Viewport& viewport);

  /// That of the large panel.
  View view() const;
  void turnTo(View view);

 signals:
  /// For a worker's lane, or with no worker for the servers.
  void faultMenuRequested(locklab::WorkerId worker, QPoint globalPosition);

 private:
  QWidget* makeMiddle(Session& session, Stage& stage);
  void addViews(Session& session, Stage& stage);
  QWidget* makeSide(Stage& stage);
  static QWidget* makeCode(Stage& stage);
  static QWidget* makeEvents(Stage& stage);

  TimelineView* timeline_;
  Tabs* views_;
};

}  // namespace locklab::ui
