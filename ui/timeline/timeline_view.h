#pragma once

#include <QWidget>

#include "ui/model/stage.h"
#include "ui/timeline/viewport.h"

class QScrollBar;

namespace locklab::ui {

/// The timeline with its mouse: click or drag the ruler to scrub, drag to pan, wheel to zoom.
class TimelineView : public QWidget {
  Q_OBJECT
 public:
  TimelineView(Stage& stage, Viewport& viewport, bool withOverview = true);

  TimelineLayout currentLayout() const;
  /// For the one timeline of a page.
  void addLaneKeys();

 signals:
  void laneMenuRequested(locklab::WorkerId worker, QPoint globalPosition);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  enum class Drag : std::uint8_t { None, Scrub, ScrubOverview, MaybePan, Pan };

  void updateScrollBar();
  void chooseLane(std::ptrdiff_t lane);
  void zoomLanes(double factor, double y);
  QString tooltipAt(QPointF position) const;

  Stage& stage_;
  Viewport& viewport_;
  bool withOverview_;
  QScrollBar* scrollBar_;
  double leastLaneHeight_ = LaneZoom{}.leastHeight;
  KeptLanes keptLanes_;

  /// The lane that the keyboard is on.
  std::optional<WorkerId> chosen_;
  Drag drag_ = Drag::None;
  double pressedX_ = 0;
  /// The axis when the drag began, which must not move under the mouse.
  TimeAxis pressedAxis_{};
};

}  // namespace locklab::ui
