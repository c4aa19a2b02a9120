#include "ui/compare/compare_show.h"

#include "ui/style/keys.h"

namespace locklab::ui {

CompareShow::CompareShow(std::shared_ptr<const ComparedRuns> runs, std::size_t point,
                         Playhead& playhead)
    : runs_(std::move(runs)), slides_(*runs_, point), playhead_(playhead) {
  setObjectName("compareSlide");
  setAttribute(Qt::WA_OpaquePaintEvent);
  addKey(this, {Qt::Key_PageDown, Qt::Key_Right}, tr("Go on"), [this] { turnTo(slide_ + 1); });
  addKey(this, {Qt::Key_PageUp, Qt::Key_Left}, tr("Go back"), [this] { turnTo(slide_ - 1); });
  addKey(this, {Qt::Key_Space}, tr("Play or pause the playback"),
         [&playhead] { playhead.isMoving() ? playhead.pause() : playhead.play(); });
  addKey(this, {Qt::Key_B, Qt::Key_Period}, tr("Blank the screen, or show it again"), [this] {
    isBlank_ = !isBlank_;
    update();
  });
  addKey(this, {Qt::Key_F11, Qt::Key_Escape}, tr("Leave the projector"), [this] { emit left(); });
  connect(&playhead, &Playhead::moved, this, qOverload<>(&QWidget::update));
  turnTo(0);
}

void CompareShow::turnTo(std::size_t slide) {
  if (!std::exchange(isBlank_, false) && slide < slides_.count()) slide_ = slide;
  setAccessibleName(slides_.words(slide_));
  playhead_.seek(slides_.momentOf(slide_));
}

void CompareShow::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter{this};
  isBlank_ ? painter.fillRect(rect(), Qt::black)
           : slides_.paint(painter, size(), slide_, playhead_.time());
}

}  // namespace locklab::ui
