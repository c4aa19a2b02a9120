#include "ui/style/paint.h"

#include <QCache>
#include <QCoreApplication>
#include <QPainterPath>
#include <QStaticText>

#include <algorithm>

namespace locklab::ui {
namespace {

QFont badgeFont(double height) {
  return sans(qRound(height * 0.58), true);
}

/// Most labels of a frame were in the last one too, and laying them out costs more than drawing.
const QStaticText& laidOut(const QString& text, const QFont& font) {
  constexpr qsizetype mostKept = 4'000;
  // The application takes its fonts with it.
  static QCache<std::pair<QString, QFont>, QStaticText> kept{mostKept};
  if (kept.isEmpty()) qAddPostRoutine([] { kept.clear(); });
  if (const QStaticText* known = kept.object({text, font})) return *known;
  auto* line = new QStaticText{QString{text}.replace('\n', ' ')};
  line->setTextFormat(Qt::PlainText);
  line->prepare({}, font);
  kept.insert({text, font}, line);
  return *kept.object({text, font});
}

}  // namespace

double textWidth(const QString& text, const QFont& font) {
  return laidOut(text, font).size().width();
}

QFont fontThatFits(const QString& text, double width, int largest, int smallest, bool bold) {
  int size = largest;
  while (size > smallest && textWidth(text, sans(size, bold)) > width) --size;
  return sans(size, bold);
}

bool drawIfFits(QPainter& painter, const QRectF& box, const QString& text, const Ink& ink) {
  const QStaticText& line = laidOut(text, ink.font);
  const QSizeF spare = box.size() - line.size();
  if (spare.width() < 0) return false;
  const double share = ink.align.testFlag(Qt::AlignRight)     ? 1
                       : ink.align.testFlag(Qt::AlignHCenter) ? 0.5
                                                              : 0;
  painter.setFont(ink.font);
  painter.setPen(ink.colour);
  painter.drawStaticText(box.topLeft() + QPointF{share * spare.width(), spare.height() / 2}, line);
  return true;
}

void drawLine(QPainter& painter, const QRectF& box, const QString& text, const Ink& ink) {
  if (drawIfFits(painter, box, text, ink)) return;
  drawIfFits(painter, box,
             QFontMetricsF{ink.font}.elidedText(text, Qt::ElideRight, box.width() - 1), ink);
}

void drawParagraph(QPainter& painter, const QRectF& box, const QString& text, const Ink& ink) {
  painter.setFont(ink.font);
  painter.setPen(ink.colour);
  painter.drawText(box, static_cast<int>(ink.align) | Qt::TextWordWrap | Qt::TextDontClip, text);
}

void drawFittedParagraph(QPainter& painter, const QRectF& box, const QString& text, int largest,
                         const QColor& colour, bool bold, Qt::Alignment align) {
  constexpr int smallest = 8;
  const auto heightAt = [&](int size) {
    return QFontMetricsF{sans(size, bold)}.boundingRect(box, Qt::TextWordWrap, text).height();
  };
  while (largest > smallest && heightAt(largest) > box.height()) --largest;
  drawParagraph(painter, box, text, {sans(largest, bold), colour, align});
}

void fillRounded(QPainter& painter, const QRectF& box, double radius, const QColor& fill,
                 const QPen& outline) {
  // Rounding is lost on a sliver, and costs many times as much.
  if (outline.style() == Qt::NoPen && std::min(box.width(), box.height()) < 6) {
    painter.fillRect(box, fill);
    return;
  }
  painter.setPen(outline);
  painter.setBrush(fill);
  painter.drawRoundedRect(box, radius, radius);
}

void drawHatch(QPainter& painter, const QRectF& box, const QColor& colour) {
  constexpr double spacing = 8;
  painter.setPen(QPen{colour, 2.2, Qt::SolidLine, Qt::FlatCap});
  const QRectF inner = box.adjusted(1, 1, -1, -1);
  const int strokes = static_cast<int>((inner.width() + inner.height()) / spacing);
  for (int i = 0; i < strokes; ++i) {
    const double foot = inner.right() - (i + 0.5) * spacing;
    const double from = std::max(0.0, inner.left() - foot);
    const double to = std::min(inner.height(), inner.right() - foot);
    painter.drawLine(QPointF{foot + from, inner.bottom() - from},
                     QPointF{foot + to, inner.bottom() - to});
  }
}

void drawCross(QPainter& painter, QPointF centre, double radius, const QColor& colour) {
  painter.setPen(QPen{colour, std::max(1.5, radius / 2.5), Qt::SolidLine, Qt::RoundCap});
  painter.drawLine(centre - QPointF{radius, radius}, centre + QPointF{radius, radius});
  painter.drawLine(centre - QPointF{radius, -radius}, centre + QPointF{radius, -radius});
}

void drawGauge(QPainter& painter, const QRectF& box, double share, const QColor& colour) {
  fillRounded(painter, box, box.height() / 2, theme().rule);
  QRectF filled = box;
  filled.setWidth(box.width() * std::clamp(share, 0.0, 1.0));
  fillRounded(painter, filled, box.height() / 2, colour);
}

double badgeWidth(WorkerId worker, double height) {
  return std::max(height,
                  textWidth(QString::number(number(worker)), badgeFont(height)) + height * 0.3);
}

QRectF drawBadge(QPainter& painter, QPointF leftCentre, WorkerId worker, double height) {
  const QRectF box{leftCentre.x(), leftCentre.y() - height / 2, badgeWidth(worker, height), height};
  fillRounded(painter, box, height / 2, colourOf(worker));
  drawLine(painter, box, number(worker) < 1 ? "?" : QString::number(number(worker)),
           {badgeFont(height), Qt::white, Qt::AlignHCenter});
  return box;
}

void drawArrow(QPainter& painter, QPointF from, QPointF to, QPointF bulge, const QPen& pen,
               double head) {
  const QPointF first = bulge.isNull() ? from : from + bulge;
  QLineF back{to, bulge.isNull() ? from : to + bulge};
  back.setLength(head);
  QPainterPath curve{from};
  curve.cubicTo(first, bulge.isNull() ? back.p2() : to + bulge, back.p2());
  painter.strokePath(curve, pen);

  const QPointF side = QPointF{back.dy(), -back.dx()} / 2;
  painter.setPen(Qt::NoPen);
  painter.setBrush(pen.color());
  painter.drawPolygon(QPolygonF{{to, back.p2() + side, back.p2() - side}});
}

}  // namespace locklab::ui
