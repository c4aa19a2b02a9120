#include "ui/style/shared_image.h"

#include <QPaintEngine>

namespace locklab::ui {

void SharedImage::draw(QPainter& painter, const QRectF& box, double right) const {
  const QRectF part{box.topLeft(), QPointF{right, box.bottom()}};
  if (painter.paintEngine()->type() == QPaintEngine::SVG) return painter.fillRect(part, standIn);
  // A PDF knows an image that it has had before, but only a whole one.
  painter.save();
  painter.setClipRect(part);
  painter.drawImage(box, image);
  painter.restore();
}

}  // namespace locklab::ui
