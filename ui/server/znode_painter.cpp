#include "ui/server/znode_painter.h"

#include "core/history/names.h"
#include "ui/style/paint.h"
#include "ui/style/text.h"

namespace locklab::ui {
namespace {

constexpr double indent = 24;
/// To the right of the cards.
constexpr double arrowRoom = 50;
constexpr double znodeGap = 9;
/// More arrows than this would run together.
constexpr int mostWatcherRows = 12;

QPointF rightEdge(const QRectF& box, double share) {
  return {box.right() + 1, box.top() + box.height() * share};
}

}  // namespace

ZnodePainter::ZnodePainter(QPainter& painter, const QRectF& box, const Scene& scene)
    : painter_(painter),
      box_(box),
      scene_(scene),
      lock_(scene.state.locks.front()),
      card_(painter, scene) {}

void ZnodePainter::paint() {
  const bool ordered = scene_.header().lock.rule == OwnerRule::LowestSequence;
  const std::string runId = scene_.header().runId.empty() ? "…" : scene_.header().runId;
  drawLine(painter_, {box_.topLeft(), QSizeF{box_.width(), 22}},
           "▾ " + qs(prefixOn(Server::ZooKeeper, runId) +=
                     ordered ? lockKeyOf(scene_.header(), {}) : ""),
           {mono(13), theme().ink});
  box_.setTop(box_.top() + 30);
  if (ordered || scene_.header().lock.isForeign()) {
    paintQueue();
  } else {
    paintSingleNode();
  }
}

QRectF ZnodePainter::addRow(const ItemId& item, double top, double height) {
  const QRectF box{box_.left() + indent, top, box_.width() - indent - arrowRoom, height};
  const double trunk = box_.left() + 5;
  painter_.fillRect(QRectF{QPointF{trunk, box_.top() - 8}, QPointF{trunk + 1.2, box.center().y()}},
                    theme().rule);
  painter_.fillRect(QRectF{trunk, box.center().y() - 0.6, box.left() - trunk, 1.2}, theme().rule);
  rows_.push_back({item, box});
  return box;
}

const ZnodePainter::Row* ZnodePainter::rowOf(const ItemId& item) const {
  const auto found = std::ranges::find(rows_, item, &Row::item);
  return found == rows_.end() ? nullptr : &*found;
}

double ZnodePainter::glowOf(const WorkerState& worker) const {
  return worker.fired ? scene_.glowOf(worker.fired->at) : 0;
}

void ZnodePainter::drawWatch(QPointF from, QPointF to, double bulge, const QColor& colour,
                             double glow) {
  if (glow == 0) return drawArrow(painter_, from, to, {bulge, 0}, QPen{colour, 1.5}, 8);
  painter_.setOpacity(std::min(1.0, 3 * glow));
  drawArrow(painter_, from, to, {bulge, 0},
            QPen{theme().flash,
                 1.4 + (scene_.header().lock.rule == OwnerRule::OneEntry ? 0.6 : 2) * glow},
            10);
  painter_.setOpacity(1);
}

// The node that went last keeps its place for a moment, then folds away so that the queue slides
// up.
double ZnodePainter::paintGone(double top, double height) {
  const State& state = scene_.state;
  if (state.removed.empty()) return top;
  const RemovedEntry& gone = state.removed.back();
  if (!lock_.entries.empty() && lock_.entries.front().id.number < gone.entry.id.number) return top;

  const double open = std::min(1.0, scene_.glowOf(gone.at) / 0.3);
  const double eased = open * open * (3 - 2 * open);
  if (eased == 0) return top;
  painter_.setOpacity(eased);
  card_.paintRemoved(addRow(gone.entry.id, top, height * eased), gone);
  painter_.setOpacity(1);
  return top + (height + znodeGap) * eased;
}

void ZnodePainter::paintQueue() {
  const std::deque<Item>& entries = lock_.entries;
  // Sizes depend on the workers, not on the queue, so that cards do not jump as it changes.
  const bool roomy =
      (EntryCard::fullHeight + znodeGap) * scene_.scenario().workerCount - znodeGap <=
      box_.height();
  const double height = roomy ? EntryCard::fullHeight : EntryCard::slimHeight;
  double top = paintGone(box_.top(), height);
  if (entries.empty() && top == box_.top()) {
    card_.paintVacant(addRow({}, top, EntryCard::fullHeight),
                      scene_.header().lock.isForeign() ? tr("No znode is a worker's.")
                                                       : tr("No children: the lock is free."));
  }

  for (std::size_t i = 0; i < entries.size(); ++i) {
    const double own = i == 0 && !scene_.header().isShared() ? EntryCard::fullHeight : height;
    const std::size_t left = entries.size() - i;
    const double needed = own + (left > 1 ? znodeGap + EntryCard::slimHeight : 0);
    if (i > 0 && top + needed > box_.bottom()) {
      const QString text = left == 1 ? tr("1 more")
                           : !scene_.header().hasOneOwner()
                               ? tr("%1 more").arg(left)
                               : tr("%1 more, each watching the one before").arg(left);
      const QRectF rest = addRow({}, top, std::min(EntryCard::slimHeight, box_.bottom() - top));
      const Ink ink{sans(12), theme().muted};
      if (!drawIfFits(painter_, rest.adjusted(4, 0, arrowRoom, 0), text, ink)) {
        drawLine(painter_, rest.adjusted(4, 0, 0, 0), tr("%1 more").arg(left), ink);
      }
      break;
    }
    card_.paint(addRow(entries[i].id, top, own), entries[i]);
    top += own + znodeGap;
  }
  paintQueueWatches();
}

void ZnodePainter::paintQueueWatches() {
  for (const Row& row : rows_) {
    const WorkerId id = row.item.request.worker;
    if (!scene_.state.has(id) || lock_.find(row.item.number) == nullptr) continue;
    const WorkerState& worker = scene_.state[id];
    const double bulge = std::min(arrowRoom - 4, 14 + row.box.height() / 2);
    // An orphan of the worker's own is ahead of its place, and watches nothing.
    const bool watches = worker.watched && worker.watched->item.number < row.item.number;
    if (const Row* watched = watches ? rowOf(worker.watched->item) : nullptr) {
      drawWatch(rightEdge(row.box, 0.35), rightEdge(watched->box, 0.7), bulge, colourOf(id), 0);
    }
    const double glow = glowOf(worker);
    if (glow == 0 || worker.fired->item.number > row.item.number ||
        worker.fired->at < lock_.find(row.item.number)->createdAt)
      continue;
    // A node from the middle of the queue has no row left, so the arrow points at the gap.
    const Row* gone = rowOf(worker.fired->item);
    const QPointF to = gone != nullptr ? rightEdge(gone->box, 0.6)
                                       : rightEdge(row.box, 0) - QPointF{0, znodeGap / 2};
    drawWatch(rightEdge(row.box, 0.35), to, bulge, {}, glow);
    painter_.setOpacity(std::min(1.0, 3 * glow));
    drawLine(painter_, {to.x() + 10, to.y() - 22, arrowRoom - 10, 16}, tr("fired"),
             {sans(11, true), theme().warn});
    painter_.setOpacity(1);
  }
}

void ZnodePainter::paintSingleNode() {
  const State& state = scene_.state;
  const QRectF node = addRow({}, box_.top(), EntryCard::fullHeight);
  if (!lock_.entries.empty()) {
    card_.paint(node, lock_.entries.front());
  } else if (!state.removed.empty() && scene_.glowOf(state.removed.back().at) > 0) {
    card_.paintRemoved(node, state.removed.back());
  } else {
    card_.paintVacant(node, tr("No node: the lock is free."));
  }
  paintWatchers(node);
}

void ZnodePainter::paintWatchers(const QRectF& node) {
  const State& state = scene_.state;
  // Only the last removal's, so that the count is that of the lit rows.
  const auto lastGlowOf = [&](const WorkerState& worker) {
    return worker.fired && !state.removed.empty() && worker.fired->at >= state.removed.back().at
               ? glowOf(worker)
               : 0;
  };
  std::vector<WorkerId> watchers;
  std::size_t fired = 0;
  for (std::size_t i = 0; i < state.workers.size(); ++i) {
    const bool isLit = lastGlowOf(state.workers[i]) > 0;
    if (state.workers[i].watched || isLit) watchers.push_back(workerAt(i));
    fired += isLit ? 1 : 0;
  }
  // The winner must not be among those that there is no room for.
  std::ranges::stable_partition(watchers, [&](WorkerId id) { return id == state.holder(); });
  QRectF row{node.left(), node.bottom() + znodeGap, node.width() + arrowRoom, 20};
  drawLine(painter_, row,
           fired == 0 ? tr("Watching the node: %1").arg(watchers.size())
           : fired == watchers.size()
               ? tr("Watches just fired: %1").arg(fired)
               : tr("Watches just fired: %1 of %2").arg(fired).arg(watchers.size()),
           {sans(12, fired > 0), fired > 0 ? theme().warn : theme().muted});

  const double room = box_.bottom() - row.bottom() - 2;
  const double height =
      std::clamp(room / std::min(mostWatcherRows, scene_.scenario().workerCount), 17.0, 34.0);
  const auto capacity =
      static_cast<std::size_t>(std::clamp<double>(room / height + 1e-6, 1, mostWatcherRows));
  const std::size_t rows = std::min(watchers.size(), capacity);
  row = {row.left(), row.bottom() + 2, node.width(), height};
  for (std::size_t i = 0; i < rows; ++i, row.translate(0, height)) {
    const double glow = lastGlowOf(state[watchers[i]]);
    const bool isRest = i + 1 == rows && rows < watchers.size();
    const QRectF chip = row.adjusted(0, height > 24 ? 3 : 1, 0, height > 24 ? -3 : -1);
    fillRounded(painter_, chip, 6,
                glow > 0 ? withAlpha(theme().flash, 0.08 + 0.2 * glow) : theme().ground);
    if (isRest) {
      drawLine(painter_, chip.adjusted(6, 0, -4, 0), tr("and %1 more").arg(watchers.size() - i),
               {sans(11), theme().ink});
    } else {
      paintWatcher(chip, watchers[i], glow);
    }
    const double spread =
        static_cast<double>(i + 1) / static_cast<double>(std::max<std::size_t>(rows, 4));
    drawWatch(rightEdge(chip, 0.5), rightEdge(node, 0.85 - 0.7 * spread), 16 + 44 * spread,
              isRest ? theme().muted : colourOf(watchers[i]), glow);
  }
}

void ZnodePainter::paintWatcher(QRectF chip, WorkerId id, double glow) {
  chip.adjust(6, 0, -3, 0);
  const double size = std::min(19.0, chip.height());
  chip.setLeft(drawBadge(painter_, {chip.left(), chip.center().y()}, id, size).right() + 5);
  if (const Latch latch = latchOf(id); latch != Latch::None) {
    const bool isLost = latch == Latch::Replaced;
    const QString name = isLost ? tr("old latch") : tr("latch");
    const Ink ink{sans(11, true), isLost ? theme().bad : theme().ink, Qt::AlignHCenter};
    const double width = textWidth(name, ink.font) + 10;
    const QRectF box{chip.right() - width, chip.center().y() - size / 2, width, size};
    fillRounded(painter_, box, 3, theme().paper,
                QPen{ink.colour, 1.2, isLost ? Qt::DashLine : Qt::SolidLine});
    drawLine(painter_, box, name, ink);
    chip.setRight(box.left() - 3);
  }
  drawLine(painter_, chip, statusOf(id, glow), {sans(chip.height() > 18 ? 12 : 11), theme().ink});
}

QString ZnodePainter::statusOf(WorkerId id, double glow) const {
  const WorkerState& worker = scene_.state[id];
  const bool waits = worker.phase == Phase::Waiting;
  const bool isOnALatch = latchOf(id) != Latch::None;
  if (glow == 0)
    return isOnALatch ? tr("sleeps on") : waits ? tr("watches lock") : tr("still watches lock");
  if (latchOf(id) == Latch::Replaced) return tr("fired; not woken");
  const WakeUp* wakeUp = scene_.timeline().wakeUpOf(id, worker.fired->at);
  switch (wakeUp != nullptr ? wakeUp->resultAt(scene_.at) : WakeUp::Result::Fired) {
    case WakeUp::Result::Fired: return tr("fired");
    case WakeUp::Result::SleptOn: return tr("fired; not woken");
    case WakeUp::Result::InVain:
      return isOnALatch ? tr("woke, lost") : tr("woke, lost, watches again");
    case WakeUp::Result::Woke: break;
  }
  return waits ? tr("woke, and tries") : tr("woke, and won");
}

ZnodePainter::Latch ZnodePainter::latchOf(WorkerId id) const {
  const auto lastMadeBy = [&](WorkerId worker) {
    const std::vector<Time>& made = scene_.timeline().lane(worker).latches;
    const auto later = std::ranges::upper_bound(made, scene_.at);
    return later == made.begin() ? Time::min() : later[-1];
  };
  const Time own = lastMadeBy(id);
  // The end of a run breaks each wait off.
  const WorkerState& state = scene_.state[id];
  const bool sleeps = state.sleep || (scene_.state.ending && state.phase == Phase::Waiting);
  if (own == Time::min() || !sleeps) return Latch::None;
  for (std::size_t i = 0; i < scene_.state.workers.size(); ++i) {
    if (scene_.scenario().inSameProcess(workerAt(i), id) && lastMadeBy(workerAt(i)) > own)
      return Latch::Replaced;
  }
  return Latch::InTheField;
}

}  // namespace locklab::ui
