#pragma once

#include <QCoreApplication>
#include <QPainter>

#include "ui/server/name_tree.h"

namespace locklab::ui {

/// Paints the servers' znodes, keys and rows as they are, and the details of one.
class TreePainter {
  Q_DECLARE_TR_FUNCTIONS(TreePainter)

 public:
  static constexpr double rowHeight = 22;
  static constexpr double indent = 16;

  TreePainter(QPainter& painter, const Scene& scene) : painter_(painter), scene_(scene) {}

  /// As many as fit, and then how many more there are.
  void paintRows(const QRectF& box, std::span<const TreeRow> rows, const TreeRow* chosen = nullptr);
  void paintDetails(const QRectF& box, const TreeRow& row);

  /// "Znodes", "Keys" or "Tables".
  static QString heading(const RunHeader& header);
  /// Warns that a sampled account lags. Empty for any other.
  static QString caveat(const RunHeader& header);

 private:
  void paintRow(QRectF box, const TreeRow& row);
  QString labelOf(const TreeRow& row) const;
  QString contentOf(const TreeRow& row) const;
  QString kindOf(const TreeRow& row) const;
  QString leaseOf(const Item& item) const;

  QPainter& painter_;
  const Scene& scene_;
};

}  // namespace locklab::ui
