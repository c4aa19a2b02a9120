#include "ui/code/code_view.h"

#include "ui/code/code_painter.h"
#include "ui/model/scene_view.h"

namespace locklab::ui {

CodeView::CodeView(Stage& stage) : stage_(stage) {
  setWidget(new SceneView{stage, "code", std::bind_front(&CodeView::paintCode, this)});
  setWidgetResizable(true);
  setFocusPolicy(Qt::TabFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMinimumHeight(90);
  connect(&stage, &Stage::replaced, this, [this] {
    listing_ = Listing{stage_.record().header()};
    fit();
  });
}

void CodeView::paintCode(QPainter& painter, const QRectF& box, const Scene& scene) const {
  using enum CodePainter::Extent;
  painter.scale(scale_, scale_);
  CodePainter{listing_,
              scene.state,
              {box.topLeft(), box.size() / scale_},
              whole_ ? Source : CodeAndComments}
      .paint(painter);
}

void CodeView::showWhole(bool whole) {
  whole_ = whole;
  fit();
  widget()->update();
}

void CodeView::resizeEvent(QResizeEvent* event) {
  QScrollArea::resizeEvent(event);
  fit();
}

void CodeView::fit() {
  // A badge can make its line wrap once more.
  constexpr int spare = 32;
  const CodePainter all{listing_, stage_.scene().state, viewport()->rect(),
                        CodePainter::Extent::Source};
  widget()->setMinimumHeight(whole_ ? qRound(all.height()) + spare : 0);

  // On a small screen, smaller letters are better than an `acquire` with its start cut off.
  const State atRest{stage_.scene().scenario()};
  for (const double scale : {1.0, 0.92, 0.84}) {
    scale_ = scale;
    const QRectF box{{}, QSizeF{viewport()->size()} / scale};
    if (whole_ || !CodePainter{listing_, atRest, box}.cutsAFunction()) break;
  }
}

}  // namespace locklab::ui
