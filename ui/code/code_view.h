#pragma once

#include <QScrollArea>

#include "ui/code/listing.h"
#include "ui/model/stage.h"

namespace locklab::ui {

/// The running recipe's code: an outline that fits the pane, or the whole source, which scrolls.
class CodeView : public QScrollArea {
 public:
  explicit CodeView(Stage& stage);

  void showWhole(bool whole);

 private:
  void resizeEvent(QResizeEvent* event) override;
  void paintCode(QPainter& painter, const QRectF& box, const Scene& scene) const;
  void fit();

  Stage& stage_;
  Listing listing_;
  bool whole_ = false;
  double scale_ = 1;
};

}  // namespace locklab::ui
