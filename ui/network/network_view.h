#pragma once

#include "ui/model/scene_view.h"
#include "ui/model/session.h"

namespace locklab::ui {

/// The network at the playhead. A click on a link cuts or heals it.
class NetworkView : public SceneView {
 public:
  NetworkView(Stage& stage, Session& session);

 private:
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  /// What a click there would do.
  std::vector<Fault> faultsAt(QPointF point) const;

  Session& session_;
};

}  // namespace locklab::ui
