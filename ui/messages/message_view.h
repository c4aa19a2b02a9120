#pragma once

#include "ui/model/scene_view.h"

namespace locklab::ui {

/// The sequence diagram up to the playhead. A click on a row or a turn of the wheel moves that.
class MessageView : public SceneView {
 public:
  explicit MessageView(Stage& stage);

  /// Says which workers are shown, for the panel's heading.
  static void paintKey(QPainter& painter, const QRectF& box, const Scene& scene);

 private:
  void mousePressEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

  int unusedTurn_ = 0;
};

}  // namespace locklab::ui
