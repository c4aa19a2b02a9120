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
  using Extent = CodeLayout::Extent;
  CodePainter(const Listing& listing, const State& state, const QRectF& box,
              Extent extent = Extent::CodeAndComments);

  double height() const { return layout_.height(); }
  bool cutsAFunction() const { return layout_.cutsAFunction(); }
  void paint(QPainter& painter) const;
  void markLinesNotIn(const Listing& other, QPainter& painter, const QColor& colour) const;

 private:
  QRectF paintBand(QPainter& painter, const CodeLayout::Row& row, const QColor& colour) const;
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
