#include "ui/timeline/timeline_view.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

#include "ui/style/keys.h"
#include "ui/style/paint.h"
#include "ui/style/text.h"
#include "ui/timeline/timeline_painter.h"
#include "ui/timeline/tooltip.h"

namespace locklab::ui {

TimelineView::TimelineView(Stage& stage, Viewport& viewport, bool withOverview)
    : stage_(stage),
      viewport_(viewport),
      withOverview_(withOverview),
      scrollBar_(new QScrollBar{this}) {
  setAttribute(Qt::WA_OpaquePaintEvent);
  setObjectName("timeline");
  setMinimumSize(360, 150);
  setFocusPolicy(Qt::ClickFocus);
  const auto repaint = qOverload<>(&QWidget::update);
  connect(&stage, &Stage::changed, this, repaint);
  connect(&viewport, &Viewport::changed, this, repaint);
  connect(scrollBar_, &QScrollBar::valueChanged, this, repaint);
  connect(&stage, &Stage::replaced, this, [this] {
    leastLaneHeight_ = LaneZoom{}.leastHeight;
    chosen_.reset();
    keptLanes_ = {};
    updateScrollBar();
  });
}

TimelineLayout TimelineView::currentLayout() const {
  const RunRecord& record = stage_.record();
  return {rect(),
          viewport_.span(),
          stage_.playhead().end(),
          record.timeline().laneCount(),
          {.strips = stripsOf(record), .overview = withOverview_},
          {static_cast<std::size_t>(scrollBar_->value()), leastLaneHeight_}};
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter{this};
  painter.fillRect(rect(), theme().paper);
  painter.setRenderHint(QPainter::Antialiasing);
  TimelineLayout layout = currentLayout();
  layout.keptLanes = &keptLanes_;
  TimelinePainter{painter, layout, stage_.scene()}.paint();
  if (!chosen_ || !hasFocus() || !layout.showsLane(*chosen_)) return;
  const double height = std::max(layout.laneHeight - 2, 5.0);
  fillRounded(painter, {0.5, layout.middleOf(*chosen_) - height / 2, layout.lanes.right(), height},
              4, Qt::transparent, QPen{theme().accent, 1.5});
}

void TimelineView::addLaneKeys() {
  addKey(
      this, {Qt::Key_W}, tr("Choose a worker with Up and Down, then Enter for its faults"), [this] {
        setFocus();
        chooseLane(
            static_cast<std::ptrdiff_t>(chosen_ ? indexOf(*chosen_) : currentLayout().firstLane));
      });
  addKey(this, {Qt::ControlModifier | Qt::Key_Up}, tr("Make the lanes taller"),
         [this] { zoomLanes(1.5, currentLayout().lanes.top()); });
  addKey(this, {Qt::ControlModifier | Qt::Key_Down}, tr("Make the lanes thinner"),
         [this] { zoomLanes(1 / 1.5, currentLayout().lanes.top()); });
}

void TimelineView::chooseLane(std::ptrdiff_t lane) {
  const auto last = static_cast<std::ptrdiff_t>(stage_.record().timeline().laneCount()) - 1;
  chosen_ = workerAt(std::clamp<std::ptrdiff_t>(lane, 0, last));
  if (!currentLayout().showsLane(*chosen_))
    scrollBar_->setValue(number(*chosen_) - 1 - scrollBar_->pageStep() / 2);
  const Scene scene = stage_.scene();
  setAccessibleDescription(describeLaneAt(scene.record, *chosen_, scene.at, scene.end));
  update();
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (chosen_ && (key == Qt::Key_Up || key == Qt::Key_Down)) {
    chooseLane(number(*chosen_) - (key == Qt::Key_Up ? 2 : 0));
  } else if (chosen_ && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
    const TimelineLayout layout = currentLayout();
    emit laneMenuRequested(
        *chosen_, mapToGlobal(QPointF{layout.lanes.left(), layout.middleOf(*chosen_)}.toPoint()));
  } else {
    QWidget::keyPressEvent(event);
  }
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) {
  updateScrollBar();
}

void TimelineView::updateScrollBar() {
  const TimelineLayout layout = currentLayout();
  const auto hidden = static_cast<int>(stage_.record().timeline().laneCount() - layout.lanesShown);
  scrollBar_->setRange(0, hidden);
  scrollBar_->setPageStep(static_cast<int>(layout.lanesShown));
  scrollBar_->setGeometry(width() - 11, qRound(layout.lanes.top()), 11,
                          qRound(layout.lanes.height()));
  scrollBar_->setVisible(hidden > 0);
}

void TimelineView::wheelEvent(QWheelEvent* event) {
  const TimelineLayout layout = currentLayout();
  const QPointF notches = QPointF{event->angleDelta()} / QWheelEvent::DefaultDeltasPerStep;
  const double factor = std::pow(1.25, notches.y());
  if (event->modifiers().testFlag(Qt::ControlModifier)) {
    zoomLanes(factor, event->position().y());
  } else if (event->modifiers().testFlag(Qt::ShiftModifier) ||
             event->position().x() < layout.axis.left) {
    const int step = std::max(1, scrollBar_->pageStep() / 8);
    scrollBar_->setValue(scrollBar_->value() - qRound(notches.y() * step));
  } else if (std::abs(notches.x()) > std::abs(notches.y())) {
    stage_.playhead().pause();
    viewport_.panTo(layout.axis.span.begin - layout.axis.durationOf(60 * notches.x()));
  } else {
    viewport_.zoom(1 / factor, layout.axis.timeAt(event->position().x()));
  }
}

void TimelineView::zoomLanes(double factor, double y) {
  const TimelineLayout before = currentLayout();
  leastLaneHeight_ = std::max(LaneZoom{}.leastHeight, before.laneHeight * factor);
  updateScrollBar();
  // The lane under the mouse stays there.
  const double down = y - before.lanes.top();
  scrollBar_->setValue(qRound(static_cast<double>(before.firstLane) + down / before.laneHeight -
                              down / currentLayout().laneHeight));
  update();
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
  const TimelineLayout layout = currentLayout();
  const QPointF position = event->position();
  if (event->button() != Qt::LeftButton || position.x() < layout.axis.left - 8) return;
  pressedX_ = position.x();
  pressedAxis_ = layout.axis;
  const bool onPlayhead = std::abs(layout.axis.xOf(stage_.playhead().time()) - position.x()) < 5;
  if (withOverview_ && position.y() >= layout.overview.top()) {
    drag_ = Drag::ScrubOverview;
    pressedAxis_ = layout.overviewAxis;
  } else {
    drag_ = position.y() < layout.ruler.bottom() || onPlayhead ? Drag::Scrub : Drag::MaybePan;
  }
  mouseMoveEvent(event);
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
  const double x = event->position().x();
  if (drag_ == Drag::MaybePan && std::abs(x - pressedX_) >= QApplication::startDragDistance()) {
    drag_ = Drag::Pan;
    setCursor(Qt::ClosedHandCursor);
    stage_.playhead().pause();
  }
  if (drag_ == Drag::Pan) {
    viewport_.panTo(pressedAxis_.span.begin - pressedAxis_.durationOf(x - pressedX_));
  } else if (drag_ == Drag::Scrub || drag_ == Drag::ScrubOverview) {
    stage_.playhead().seek(
        pressedAxis_.timeAt(std::clamp(x, pressedAxis_.left, pressedAxis_.right())));
  }
}

void TimelineView::mouseReleaseEvent(QMouseEvent* /*event*/) {
  if (drag_ == Drag::MaybePan) stage_.playhead().seek(pressedAxis_.timeAt(pressedX_));
  drag_ = Drag::None;
  unsetCursor();
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  viewport_.fitAll();
}

void TimelineView::contextMenuEvent(QContextMenuEvent* event) {
  if (const auto worker = currentLayout().laneAt(event->pos().y())) {
    emit laneMenuRequested(*worker, event->globalPos());
  }
}

bool TimelineView::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const QString text = tooltipAt(help->pos());
  QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainTip(text), this);
  return true;
}

QString TimelineView::tooltipAt(QPointF position) const {
  const TimelineLayout layout = currentLayout();
  const Scene scene = stage_.scene();
  const Time time = position.x() < layout.axis.left ? scene.at : layout.axis.timeAt(position.x());
  if (!scene.hasBegun() || time > scene.end) return {};
  if (const auto lock = layout.stripAt(position))
    return describeOwnerAt(scene.record, *lock, time, scene.end);
  if (const auto worker = layout.laneAt(position.y()))
    return describeLaneAt(scene.record, *worker, time, scene.end);
  return tr(
      "Drag here to scrub. Over the lanes: drag to pan, wheel to zoom, Ctrl+wheel for taller "
      "lanes, double-click to see all.");
}

}  // namespace locklab::ui
