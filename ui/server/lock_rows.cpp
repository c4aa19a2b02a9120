#include "ui/server/lock_rows.h"

#include <ranges>

#include "ui/style/paint.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace locklab::ui {
namespace {

constexpr double slotSize = 20;
constexpr double slotGap = 4;

}  // namespace

void LockRows::paintAll(const QRectF& box) {
  const State& state = scene_.state;
  const double step =
      std::clamp(box.height() / static_cast<double>(state.locks.size()), 32.0, 50.0);
  const auto fits = static_cast<std::size_t>(std::max(1.0, box.height() / step + 1e-6));
  const std::size_t shown = state.locks.size() <= fits ? state.locks.size() : fits - 1;
  std::vector<std::vector<WorkerId>> waiters(shown);
  for (const auto& [index, worker] : state.workers | std::views::enumerate) {
    if (worker.phase == Phase::Waiting && indexOf(worker.lock) < shown)
      waiters[indexOf(worker.lock)].push_back(workerAt(index));
  }
  QRectF row{box.topLeft(), QSizeF{box.width(), step - 5}};
  for (std::size_t i = 0; i < shown; ++i, row.translate(0, step))
    paintLock(row, lockAt(i), waiters[i]);
  if (shown < state.locks.size())
    drawLine(painter_, row, tr("and %1 more locks").arg(state.locks.size() - shown),
             {sans(12), theme().muted});
}

void LockRows::paintLock(QRectF box, LockId lock, std::span<const WorkerId> waiters) {
  const LockState& state = scene_.state[lock];
  const std::vector<WorkerId> owners = ownersOf(state);
  const QColor colour = owners.size() == 1 ? colourOf(owners.front()) : theme().muted;
  fillRounded(painter_, box, 7, owners.empty() ? theme().paper : withAlpha(colour, 0.09),
              owners.empty() ? QPen{theme().faint, 1.2, Qt::DashLine} : QPen{colour, 1.6});
  box.adjust(10, 0, -6, 0);
  const QString name = qs(scene_.header().lockNames[indexOf(lock)]);
  const Ink nameInk{mono(13, true), theme().ink};
  QRectF left{box.topLeft(), QSizeF{box.width() * 0.58, box.height()}};
  const double nameWidth = std::min(textWidth(name, nameInk.font) + 1, left.width() / 2);
  drawLine(painter_, {left.topLeft(), QSizeF{nameWidth, left.height()}}, name, nameInk);
  left.setLeft(left.left() + nameWidth + 8);
  const Ink note{sans(11), theme().muted};
  if (scene_.state.permits > 1) {
    paintSlots(left, state);
    drawIfFits(painter_, left, freeText(state), note);
  } else {
    paintBadges(left, owners);
    const bool hasReaders = !state.holders.empty() && state.writers == 0;
    drawIfFits(painter_, left,
               owners.empty() ? tr("free")
               : hasReaders   ? tr("to read")
                              : tr("has it"),
               note);
  }
  if (waiters.empty()) return;
  box.setLeft(left.right() + 4);
  drawLine(painter_, box, tr("waiting"), note);
  box.setLeft(box.left() + textWidth(tr("waiting"), note.font) + 6);
  paintBadges(box, waiters);
}

void LockRows::paintPermits(const QRectF& box) {
  const LockState& lock = scene_.state.locks.front();
  fillRounded(painter_, box, 7, theme().ground, QPen{theme().rule});
  QRectF room = box.adjusted(10, 0, -10, 0);
  const Ink ink{sans(13, true),
                freePermits(lock, scene_.header()) == 0 ? theme().warn : theme().good,
                Qt::AlignRight};
  drawLine(painter_, room, freeText(lock), ink);
  room.setRight(room.right() - textWidth(freeText(lock), ink.font) - 8);
  paintSlots(room, lock);
}

QString LockRows::freeText(const LockState& lock) const {
  return tr("%1 of %2 free").arg(freePermits(lock, scene_.header())).arg(scene_.state.permits);
}

std::vector<WorkerId> LockRows::ownersOf(const LockState& lock) const {
  const RunHeader& run = scene_.header();
  const bool isQueue = run.lock.rule == OwnerRule::LowestSequence;
  if (!run.lock.server || run.lock.rule == OwnerRule::Counter || run.lock.isForeign() ||
      (isQueue && run.lock.sharesReads))
    return {std::from_range, lock.holders | std::views::transform(&Holder::worker)};
  if (!run.isShared())
    return lock.ownersEntry() == nullptr ? std::vector<WorkerId>{} : std::vector{lock.owner()};
  return {std::from_range,
          lock.entries |
              std::views::take(isQueue ? run.scenario.permits : std::ssize(lock.entries)) |
              std::views::transform(&Item::owner)};
}

void LockRows::paintSlots(QRectF& room, const LockState& lock) {
  const std::int32_t permits = scene_.state.permits;
  const std::int32_t taken = permits - freePermits(lock, scene_.header());
  if (permits * (badgeWidth(workerAt(scene_.state.workers.size() - 1), slotSize) + slotGap) >
      room.width()) {
    const QRectF gauge{room.left(), room.center().y() - 4, room.width() * 0.6, 8};
    room.setLeft(gauge.right() + slotGap);
    return drawGauge(painter_, gauge, static_cast<double>(taken) / permits, theme().accent);
  }
  const std::vector<WorkerId> owners = ownersOf(lock);
  for (std::int32_t i = 0; i < permits; ++i) {
    QRectF slot{room.left(), room.center().y() - slotSize / 2, slotSize, slotSize};
    if (i < taken) {
      // A permit that is gone, and that nobody holds, gets a question mark.
      slot = drawBadge(painter_, {room.left(), room.center().y()},
                       i < std::ssize(owners) ? owners[i] : WorkerId::None, slotSize);
    } else {
      fillRounded(painter_, slot.adjusted(1, 1, -1, -1), slotSize / 2, theme().paper,
                  QPen{theme().good, 1.4, Qt::DashLine});
    }
    room.setLeft(slot.right() + slotGap);
  }
}

void LockRows::paintBadges(QRectF& room, std::span<const WorkerId> workers) {
  constexpr double restWidth = 30;
  for (const auto& [index, worker] : workers | std::views::enumerate) {
    const auto left = std::ssize(workers) - index;
    if (badgeWidth(worker, slotSize) + (left > 1 ? restWidth : 0) > room.width()) {
      drawLine(painter_, room, QString{"+%1"}.arg(left), {sans(11), theme().ink});
      return room.setLeft(room.right());
    }
    room.setLeft(drawBadge(painter_, {room.left(), room.center().y()}, worker, slotSize).right() +
                 slotGap);
  }
}

}  // namespace locklab::ui
