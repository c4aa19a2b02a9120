#pragma once

#include <QPainter>

namespace locklab::ui {

/// A slide on a surface of some size: its own units, in which it is at least 640×360, and its
/// heading.
class SlideFrame {
 public:
  static constexpr QSize leastSize{640, 360};
  /// Of an exported slide.
  static constexpr QSize pageSize{1280, 720};

  explicit SlideFrame(QSize surface) : surface_(surface) {}

  double scale() const;
  /// What lies below the heading.
  QRectF room() const;
  /// Clears the surface, turns the painter to the slide's units, and paints the heading. `badge`
  /// and `next`, which says what a click will do, stand to its right.
  void begin(QPainter& painter, const QString& heading, const QString& badge,
             const QString& next = {}) const;

 private:
  QRectF headingRow() const;

  QSize surface_;
};

}  // namespace locklab::ui
