#pragma once

#include <QImage>
#include <QPainter>

namespace locklab::ui {

/// An image of which each slide shows a little more, from the left. A deck's file holds it once.
struct SharedImage {
  /// In an SVG a rectangle of this colour stands for the part shown, and the player fills it in.
  static constexpr QColor standIn{1, 2, 3};

  /// Draws what lies left of `right`, with the whole image in `box`.
  void draw(QPainter& painter, const QRectF& box, double right) const;

  QImage image;
};

}  // namespace locklab::ui
