#include "ui/waits/waits_painter.h"

#include <cmath>
#include <numbers>
#include <ranges>
#include <variant>

#include "ui/style/paint.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace locklab::ui {
namespace {

constexpr std::size_t mostWorkersShown = 8;
constexpr std::size_t mostLocksShown = 10;
constexpr double nodeSize = 30;
constexpr double widestLock = 64;
constexpr double keyHeight = 18;

}  // namespace

WaitsPainter::WaitsPainter(QPainter& painter, const QRectF& box, const Scene& scene)
    : painter_(painter),
      box_(box),
      scene_(scene),
      deadlock_(scene.record.analysis().deadlocks().standingAt(scene.at)) {
  ring_ = box.adjusted(0, nodeSize / 2 + 4, 0, -nodeSize / 2 - keyHeight - 8);
  const double width = std::max(1.0, std::min(box.width() - 190, 2.2 * ring_.height()));
  ring_ = {box.center().x() - width / 2, ring_.top(), width, ring_.height()};
  chooseCast();
  layOut();
}

void WaitsPainter::chooseCast() {
  const std::size_t count = scene_.state.workers.size();
  if (count > mostWorkersShown && deadlock_ != nullptr) {
    cast_.assign_range(deadlock_->workers | std::views::take(mostWorkersShown));
    return;
  }
  for (std::size_t i = 0; i < std::min(count, mostWorkersShown); ++i) cast_.push_back(workerAt(i));
}

// Each worker follows the locks that it takes first, and so comes before the one that it takes
// last.
void WaitsPainter::layOut() {
  const std::vector<std::string>& names = scene_.header().lockNames;
  std::vector<std::variant<WorkerId, LockId>> nodes;
  const auto add = [&](std::span<const std::string> takes) {
    for (const std::string& name : takes) {
      const LockId lock = lockAt(std::ranges::find(names, name) - names.begin());
      if (locks_.size() < mostLocksShown && locks_.emplace(lock, QPointF{}).second)
        nodes.emplace_back(lock);
    }
  };
  for (const WorkerId id : cast_) {
    const std::span<const std::string> takes = scene_.scenario().workloadOf(id).takes;
    add(takes.first(1));
    nodes.emplace_back(id);
    add(takes);
  }
  // Many workers round one lock are easier to read than a ring with the lock in it.
  if (names.size() == 1 && cast_.size() > 2) {
    locks_.begin()->second = ring_.center();
    nodes.erase(nodes.begin());
  }
  for (const auto& [index, node] : nodes | std::views::enumerate) {
    const double angle =
        std::numbers::pi * (nodes.size() == 2 ? 1 : -0.5) +
        2 * std::numbers::pi * static_cast<double>(index) / static_cast<double>(nodes.size());
    const QPointF at =
        ring_.center() +
        QPointF{std::cos(angle) * ring_.width(), std::sin(angle) * ring_.height()} / 2;
    (std::holds_alternative<WorkerId>(node) ? workers_[std::get<WorkerId>(node)]
                                            : locks_[std::get<LockId>(node)]) = at;
  }
}

void WaitsPainter::paint() {
  for (const WorkerId id : cast_) paintEdges(id);
  for (const auto& [lock, at] : locks_) paintLock(lock, at);
  for (const auto& [id, at] : workers_) paintWorker(id, at);
  paintKey();
}

bool WaitsPainter::isInCycle(WorkerId id) const {
  return deadlock_ != nullptr && std::ranges::contains(deadlock_->workers, id);
}

void WaitsPainter::paintEdges(WorkerId id) {
  const WorkerState& worker = scene_.state[id];
  const bool waits = worker.phase == Phase::Waiting && scene_.at > 0s;
  // The newest arrow grows, so that the eye can follow the cycle as it closes.
  const double grown = std::min(
      1.0,
      0.35 + 3 * (1 - scene_.glowOf(scene_.timeline().lane(id).activity.spanAt(scene_.at).begin)));
  for (const Hold& hold : worker.holds) {
    if (!locks_.contains(hold.lock)) continue;
    const bool isRed = isInCycle(id) && std::ranges::contains(deadlock_->locks, hold.lock);
    paintArrow(locks_[hold.lock], workers_[id],
               QPen{isRed ? theme().bad : colourOf(id), isRed ? 3.0 : 2.2}, 1);
  }
  if (waits && locks_.contains(worker.lock)) {
    paintArrow(workers_[id], locks_[worker.lock],
               QPen{isInCycle(id) ? theme().bad : colourOf(id), isInCycle(id) ? 3 : 1.8,
                    Qt::DashLine, Qt::FlatCap},
               grown);
  }
}

void WaitsPainter::paintArrow(QPointF from, QPointF to, const QPen& pen, double grown) {
  const QLineF line{from, to};
  const QPointF along = (to - from) / std::max(line.length(), 1.0);
  const QPointF aside{along.y(), -along.x()};
  // A lock is wider than it is high.
  const double clear = nodeSize / 2 + 5 + (widestLock - nodeSize) / 2 * std::abs(along.x());
  if (line.length() < 2 * clear + 8) return;
  const QPointF begin = from + along * clear + aside * 5;
  const QPointF end = to - along * clear + aside * 5;
  drawArrow(painter_, begin, begin + (end - begin) * grown, {}, pen, 11);
}

void WaitsPainter::paintWorker(WorkerId id, QPointF at) {
  const WorkerState& worker = scene_.state[id];
  const QString note = worker.health == Health::Dead     ? tr("dead")
                       : worker.health == Health::Paused ? tr("paused")
                       : worker.hasAbandoned             ? tr("abandoned")
                       : worker.phase == Phase::Finished ? tr("done")
                       : worker.mode == Mode::Read       ? tr("reader")
                                                         : QString{};
  painter_.setOpacity(worker.isInARequest() ? 1 : 0.45);
  const QRectF badge =
      drawBadge(painter_, at - QPointF{badgeWidth(id, nodeSize) / 2, 0}, id, nodeSize);
  painter_.setOpacity(1);
  const bool isLeft = at.x() < ring_.center().x() - 1;
  drawLine(painter_, {isLeft ? badge.left() - 76 : badge.right() + 4, badge.top(), 72, nodeSize},
           note, {sans(11), theme().muted, isLeft ? Qt::AlignRight : Qt::AlignLeft});
}

void WaitsPainter::paintLock(LockId lock, QPointF at) {
  const LockState& state = scene_.state[lock];
  const bool isRed = deadlock_ != nullptr && std::ranges::contains(deadlock_->locks, lock);
  const bool hasPermits = scene_.state.permits > 1;
  const double height = nodeSize + (hasPermits ? 8 : 0);
  QRectF box{at.x() - widestLock / 2, at.y() - height / 2, widestLock, height};
  fillRounded(painter_, box, 6, isRed ? theme().badWash : theme().ground,
              state.holders.empty() ? QPen{theme().faint, 1.2, Qt::DashLine}
                                    : QPen{isRed ? theme().bad : theme().ink, 1.5});
  if (hasPermits) {
    drawLine(painter_, box.adjusted(2, height / 2 - 2, -2, -2),
             tr("%1 free").arg(freePermits(state, scene_.header())),
             {sans(11), theme().muted, Qt::AlignHCenter});
    box.setHeight(height / 2 + 3);
  }
  const QString name = qs(scene_.header().lockNames[indexOf(lock)]);
  drawLine(painter_, box.adjusted(2, 0, -2, 0), name,
           {fontThatFits(name, widestLock - 4, 14, 10, true), theme().ink, Qt::AlignHCenter});
}

void WaitsPainter::paintKey() {
  QRectF row{box_.left() + 4, box_.bottom() - keyHeight, box_.width() - 8, keyHeight};
  if (deadlock_ != nullptr) {
    drawLine(painter_, {box_.topLeft() + QPointF{4, 2}, QSizeF{120, 22}}, tr("Deadlock"),
             {sans(16, true), theme().bad});
  }
  const Ink ink{sans(11), theme().muted};
  for (const auto& [name, style] :
       {std::pair{tr("is held by"), Qt::SolidLine}, {tr("waits for"), Qt::DashLine}}) {
    drawArrow(painter_, {row.left(), row.center().y()}, {row.left() + 24, row.center().y()}, {},
              QPen{theme().muted, 1.6, style}, 7);
    row.setLeft(row.left() + 29);
    drawLine(painter_, row, name, ink);
    row.setLeft(row.left() + textWidth(name, ink.font) + 14);
  }
  if (cast_.size() < scene_.state.workers.size())
    drawLine(painter_, row,
             tr("%1 of %2 workers").arg(cast_.size()).arg(scene_.state.workers.size()),
             {ink.font, ink.colour, Qt::AlignRight});
}

}  // namespace locklab::ui
