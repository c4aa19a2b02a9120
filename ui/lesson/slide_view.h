#pragma once

#include <QWidget>

#include "ui/code/listing.h"
#include "ui/lesson/tour.h"
#include "ui/log/log_filter.h"

namespace locklab::ui {

/// Draws the tour's slide as large as it fits. On 1280×720, no text is under 24 pixels.
class SlideView : public QWidget {
  Q_OBJECT
 public:
  SlideView(Tour& tour, Session& session, Stage& stage, Viewport& viewport);

 private:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

  QString heading() const;
  QString mode() const;
  void paintRun(QPainter& painter, const QRectF& room);
  /// Puts the slide into words, for a screen reader.
  void describe();

  Tour& tour_;
  Session& session_;
  Stage& stage_;
  Viewport& viewport_;
  Listing listing_;
  LogFilter log_;
};

}  // namespace locklab::ui
