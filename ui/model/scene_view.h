#pragma once

#include <QPainter>
#include <QWidget>

#include <functional>

#include "ui/model/stage.h"
#include "ui/style/theme.h"

namespace locklab::ui {

using ScenePainter = std::function<void(QPainter&, const QRectF&, const Scene&)>;

/// A widget that is only a painter's picture of the stage.
class SceneView : public QWidget {
 public:
  SceneView(Stage& stage, const char* name, ScenePainter paint, QColor backdrop = theme().paper)
      : stage_(stage), paint_(std::move(paint)), backdrop_(backdrop) {
    // Otherwise each frame would paint the card and the window behind it first.
    setAttribute(Qt::WA_OpaquePaintEvent);
    setObjectName(name);
    connect(&stage, &Stage::changed, this, qOverload<>(&QWidget::update));
  }

 protected:
  Stage& stage() const { return stage_; }

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter{this};
    painter.fillRect(rect(), backdrop_);
    painter.setRenderHint(QPainter::Antialiasing);
    paint_(painter, rect(), stage_.scene());
  }

 private:
  Stage& stage_;
  ScenePainter paint_;
  QColor backdrop_;
};

}  // namespace locklab::ui
