#pragma once

#include "core/analysis/headline.h"
#include "ui/model/scene_view.h"

namespace locklab::ui {

/// The verdict in one large sentence, its cause, and the three checks. A click goes to the cause.
class VerdictView : public SceneView {
  Q_OBJECT
 public:
  static constexpr int usualHeight = 90;

  explicit VerdictView(Stage& stage);

  static void paint(QPainter& painter, const QRectF& box, const Scene& scene);
  /// Returns the left edge of the checks, which are flush right.
  static double paintChecks(QPainter& painter, QRectF row, const Verdicts& verdicts,
                            const RunHeader& run);

 protected:
  void mousePressEvent(QMouseEvent* event) override;
};

}  // namespace locklab::ui
