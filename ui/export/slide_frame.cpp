#include "ui/export/slide_frame.h"

#include "ui/style/paint.h"
#include "ui/style/theme.h"

namespace locklab::ui {
namespace {

constexpr double slideMargin = 5;

}  // namespace

double SlideFrame::scale() const {
  return std::min(1.0 * surface_.width() / leastSize.width(),
                  1.0 * surface_.height() / leastSize.height());
}

QRectF SlideFrame::headingRow() const {
  return {slideMargin + 3, 4, surface_.width() / scale() - 2 * slideMargin - 3, 20};
}

QRectF SlideFrame::room() const {
  return {
      QPointF{slideMargin, headingRow().bottom() + 4},
      QPointF{surface_.width() / scale() - slideMargin, surface_.height() / scale() - slideMargin}};
}

void SlideFrame::begin(QPainter& painter, const QString& heading, const QString& badge,
                       const QString& next) const {
  painter.fillRect(QRect{{}, surface_}, theme().ground);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.scale(scale(), scale());
  QRectF row = headingRow();
  const auto chip = [&](const QString& text, const QColor& fill, const Ink& ink) {
    const QRectF box{QPointF{row.right() - textWidth(text, ink.font) - 14, row.top()},
                     row.bottomRight()};
    fillRounded(painter, box, 6, fill);
    drawLine(painter, box, text, ink);
    row.setRight(box.left() - 2);
  };
  if (!next.isEmpty())
    chip(next + " ›", theme().ink, {sans(12, true), theme().paper, Qt::AlignHCenter});
  chip(badge, theme().ground, {sans(12), theme().muted, Qt::AlignHCenter});
  drawLine(painter, row, heading, {fontThatFits(heading, row.width(), 15, 12, true), theme().ink});
}

}  // namespace locklab::ui
