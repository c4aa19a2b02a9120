#pragma once

#include <QCoreApplication>
#include <QPainter>

#include "ui/code/code_layout.h"
#include "ui/model/scene.h"

namespace locklab::ui {

/// Paints the recipe's source, with each worker's badge on its line and the stock that it read.
class CodePainter {
  Q_DECLARE_TR_FUNCTIONS(CodePainter)
 public:
  /// Unless `whole`, it leaves out what the box has no room for.
  CodePainter(const Listing& listing, const State& state, const QRectF& box, bool whole = false);

  double height() const { return layout_.height(); }
  void paint(QPainter& painter) const;

 private:
  void paintText(QPainter& painter, const CodeLayout::Row& row) const;
  void paintWorkers(QPainter& painter, QRectF room, const std::vector<WorkerId>& workers) const;
  QString noteOn(WorkerId id, int detail) const;

  const Listing& listing_;
  const State& state_;
  QRectF box_;
  double letterWidth_;
  CodeLayout::Occupants occupants_;
  CodeLayout layout_;
};

}  // namespace locklab::ui
