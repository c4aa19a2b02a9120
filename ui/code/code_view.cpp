#include "ui/code/code_view.h"

#include "ui/code/code_painter.h"
#include "ui/model/scene_view.h"

namespace locklab::ui {

CodeView::CodeView(Stage& stage) : stage_(stage) {
  setWidget(new SceneView{stage, "code",
                          [this](QPainter& painter, const QRectF& box, const Scene& scene) {
                            CodePainter{listing_, scene.state, box, whole_}.paint(painter);
                          }});
  setWidgetResizable(true);
  setFocusPolicy(Qt::TabFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMinimumHeight(90);
  connect(&stage, &Stage::replaced, this, [this] {
    listing_ = Listing{stage_.record().header()};
    fitHeight();
  });
}

void CodeView::showWhole(bool whole) {
  whole_ = whole;
  fitHeight();
  widget()->update();
}

void CodeView::resizeEvent(QResizeEvent* event) {
  QScrollArea::resizeEvent(event);
  fitHeight();
}

void CodeView::fitHeight() {
  // A badge can make its line wrap once more.
  constexpr int spare = 32;
  const CodePainter all{listing_, stage_.scene().state, viewport()->rect(), true};
  widget()->setMinimumHeight(whole_ ? qRound(all.height()) + spare : 0);
}

}  // namespace locklab::ui
