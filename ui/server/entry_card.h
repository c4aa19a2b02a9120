#pragma once

#include <QCoreApplication>
#include <QPainter>

#include "ui/model/scene.h"

namespace locklab::ui {

/// Paints one key or znode: whose it is, its kind, what its owner is doing, and its lease.
class EntryCard {
  Q_DECLARE_TR_FUNCTIONS(EntryCard)
 public:
  static constexpr double fullHeight = 66;
  static constexpr double slimHeight = 28;

  EntryCard(QPainter& painter, const Scene& scene) : painter_(painter), scene_(scene) {}

  /// A box below `fullHeight` gets a single line.
  void paint(const QRectF& box, const Item& entry);
  void paintRemoved(const QRectF& box, const RemovedEntry& removed);
  /// One of Redlock's nodes, with its key if it has one.
  void paintNode(const QRectF& box, std::int32_t node);
  /// The place of a lock that nobody has.
  void paintVacant(const QRectF& box, const QString& text);
  void paintStock(const QRectF& box);

  static QString describe(const RemovedEntry& removed);

 private:
  void paintTitle(const QRectF& row, const Item& entry, const QString& note);
  QString kindOf(const Item& entry) const;
  bool isHeld(const Item& entry) const;
  QString statusOf(const Item& entry) const;

  QPainter& painter_;
  const Scene& scene_;
};

}  // namespace locklab::ui
