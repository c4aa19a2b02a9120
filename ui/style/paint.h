#pragma once

#include <QPainter>

#include "ui/style/theme.h"

/// Small strokes that the painters share. None of them clips, since SVG export cannot.
namespace locklab::ui {

struct Ink {
  QFont font;
  QColor colour;
  Qt::Alignment align = Qt::AlignLeft;
};

double textWidth(const QString& text, const QFont& font);
/// The largest size from `largest` down at which the text fits the width.
QFont fontThatFits(const QString& text, double width, int largest, int smallest, bool bold);
/// One line, centred vertically, and elided if it is too long.
void drawLine(QPainter& painter, const QRectF& box, const QString& text, const Ink& ink);
/// Like `drawLine`, but draws nothing and returns false if the text is too long.
bool drawIfFits(QPainter& painter, const QRectF& box, const QString& text, const Ink& ink);
void drawParagraph(QPainter& painter, const QRectF& box, const QString& text, const Ink& ink);

/// At the largest size from `largest` down at which all of it fits the box.
void drawFittedParagraph(QPainter& painter, const QRectF& box, const QString& text, int largest,
                         const QColor& colour, bool bold = false,
                         Qt::Alignment align = Qt::AlignLeft);

void fillRounded(QPainter& painter, const QRectF& box, double radius, const QColor& fill,
                 const QPen& outline = Qt::NoPen);
void drawHatch(QPainter& painter, const QRectF& box, const QColor& colour);
void drawCross(QPainter& painter, QPointF centre, double radius, const QColor& colour);
/// A bar that is filled from the left by `share`, from 0 to 1.
void drawGauge(QPainter& painter, const QRectF& box, double share, const QColor& colour);

/// A worker's number on its colour: a disc, which widens for a long number.
double badgeWidth(WorkerId worker, double height);
QRectF drawBadge(QPainter& painter, QPointF leftCentre, WorkerId worker, double height = 20);

/// A curve from `from` to `to`, pulled sideways by `bulge`, with a head at its end.
void drawArrow(QPainter& painter, QPointF from, QPointF to, QPointF bulge, const QPen& pen,
               double head = 7);

}  // namespace locklab::ui
