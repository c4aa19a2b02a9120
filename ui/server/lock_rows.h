#pragma once

#include <QCoreApplication>
#include <QPainter>

#include <span>

#include "ui/model/scene.h"

namespace locklab::ui {

/// Paints a lock in one row: who has it or its permits, and who waits.
class LockRows {
  Q_DECLARE_TR_FUNCTIONS(LockRows)

 public:
  static constexpr double permitsHeight = 34;

  LockRows(QPainter& painter, const Scene& scene) : painter_(painter), scene_(scene) {}

  /// As many of the run's locks as fit.
  void paintAll(const QRectF& box);
  /// Of a run's one semaphore.
  void paintPermits(const QRectF& box);

 private:
  void paintLock(QRectF box, LockId lock, std::span<const WorkerId> waiters);
  /// Those that the server has given it to, or with no names there, those that believe so.
  std::vector<WorkerId> ownersOf(const LockState& lock) const;
  /// These take their room from the left.
  void paintSlots(QRectF& room, const LockState& lock);
  void paintBadges(QRectF& room, std::span<const WorkerId> workers);
  QString freeText(const LockState& lock) const;

  QPainter& painter_;
  const Scene& scene_;
};

}  // namespace locklab::ui
