// How a lane tells locks, readers and permits apart, and shows a request that ends early or late.
#include <ranges>

#include "ui/style/paint.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/timeline/lane_painter.h"

namespace locklab::ui {

void LanePainter::drawReading(QPainter& painter, const QRectF& box, const QColor& colour) {
  if (std::min(box.width(), box.height()) < 6) return painter.fillRect(box, withAlpha(colour, 0.6));
  fillRounded(painter, box.adjusted(0.8, 0.8, -0.8, -0.8), std::min(4.0, box.width() / 6),
              withAlpha(colour, 0.13), QPen{colour, 1.6});
}

void LanePainter::drawKeeping(QPainter& painter, const QRectF& box, const QColor& colour) {
  painter.fillRect(box, waitColour(colour));
  painter.fillRect(QRectF{box.topLeft(), QSizeF{box.width(), std::min(5.0, box.height() / 3)}},
                   colour);
}

// A worker has one mode for the whole run.
bool LanePainter::isReader(WorkerId id) const {
  return hasReaders_ && scene_.record.history().latest()[id].mode == Mode::Read;
}

QString LanePainter::namesOf(std::span<const LockId> locks) const {
  QStringList names;
  for (const LockId lock : locks) names << qs(scene_.header().lockNames[indexOf(lock)]);
  return names.join(", ");
}

QString LanePainter::labelOf(const Bar& hold) const {
  const Stance& stance = scene_.timeline().stanceAt(hold.worker, hold.begin);
  return !stance.held.empty()       ? namesOf(stance.held)
         : scene_.state.permits > 1 ? tr("permit")
                                    : QString{};
}

void LanePainter::paintWanted(const Bar& wait, const QRectF& room) {
  const Stance& stance = scene_.timeline().stanceAt(wait.worker, wait.begin);
  if (!stance.wanted || !wait.isOneSpan) return;
  const Finding* deadlock =
      scene_.record.analysis().deadlocks().standingAt(std::max(wait.begin, wait.end - 1ms));
  const bool isInCycle =
      deadlock != nullptr && std::ranges::contains(deadlock->workers, wait.worker);
  const Ink ink{sans(11, isInCycle), isInCycle             ? theme().bad
                                     : stance.held.empty() ? theme().muted
                                                           : theme().ink};
  const QString wanted = namesOf({&*stance.wanted, 1});
  const QString held = namesOf(stance.held);
  if (!drawIfFits(painter_, room,
                  held.isEmpty() ? tr("waits for %1").arg(wanted)
                                 : tr("holds %1, waits for %2").arg(held, wanted),
                  ink))
    drawIfFits(painter_, room, (held + " → " + wanted).trimmed(), ink);
}

void LanePainter::paintReads(const Bar& hold, std::span<const Mark> marks, QRectF room) {
  auto reads =
      marks | std::views::filter([](const Mark& mark) { return mark.type == Mark::Type::Read; });
  if (reads.empty()) return;
  const Mark& first = reads.front();
  const Mark& last = reads.back();
  const bool hasChanged = first.value != last.value;
  const Ink endInk{sans(11, hasChanged), hasChanged ? theme().bad : theme().ink, Qt::AlignRight};
  const Ink startInk{sans(11), theme().ink};
  const bool isRoomy = 2 * textWidth(tr("read %1").arg(last.value), endInk.font) + 8 < room.width();
  const auto textOf = [&](const Mark& mark) {
    return isRoomy ? tr("read %1").arg(mark.value) : QString::number(mark.value);
  };
  if (&last != &first && last.at <= layout_.axis.span.end() &&
      drawIfFits(painter_, room, textOf(last), endInk))
    room.setRight(room.right() - textWidth(textOf(last), endInk.font) - 4);
  if (drawIfFits(painter_, room, textOf(first), startInk))
    room.setLeft(room.left() + textWidth(textOf(first), startInk.font) + 4);
  betweenLabels_.emplace_back(hold, room);
}

// Its label stands above the lane, since the next request may begin at once.
void LanePainter::paintCommit(WorkerId id, const Mark& commit) {
  const QPointF at{layout_.axis.xOf(commit.at), layout_.middleOf(id)};
  fillRounded(painter_, {at - QPointF{5, 5}, QSizeF{10, 10}}, 5, colourOf(id),
              QPen{theme().paper, 1.5});
  if (layout_.laneHeight < layout_.barHeight() + 12) return;
  const bool isWrong = scene_.record.analysis().stock().lostAnUpdate(commit.at, id);
  const Time releasedAt = scene_.timeline().lane(id).activity.spanAt(commit.at - 1ns).begin;
  const double left =
      layout_.axis.xOf(scene_.timeline().lane(id).activity.spanAt(releasedAt - 1ns).begin);
  drawIfFits(painter_, {left, at.y() - layout_.barHeight() / 2 - 13, at.x() + 5 - left, 13},
             tr("commit %1").arg(commit.value),
             {sans(11, true), isWrong ? theme().bad : theme().ink, Qt::AlignRight});
}

void LanePainter::paintOutcomes(WorkerId id) {
  constexpr std::ptrdiff_t mostMarks = 2'000;
  const Lane& lane = scene_.timeline().lane(id);
  const std::ranges::subrange shown{
      std::ranges::lower_bound(lane.marks, layout_.axis.span.begin, {}, &Mark::at),
      std::ranges::upper_bound(lane.marks, std::min(layout_.axis.span.end(), scene_.end), {},
                               &Mark::at)};
  if (std::ssize(shown) > mostMarks) return;
  for (const Mark& mark : shown) {
    using enum Mark::Type;
    if (mark.type >= Token) continue;
    // A request that gives up has its other locks to release first.
    Track::Piece after = lane.activity.spanAt(mark.at);
    if (static_cast<Activity>(after.last) == Activity::Holding && after.end <= scene_.end)
      after = lane.activity.spanAt(after.end);
    const QRectF room = boxOf({id, mark.at, after.end}, 16);
    if (mark.type == Commit) {
      paintCommit(id, mark);
    } else if (room.width() >= 12) {
      drawCross(painter_, {room.left() + (mark.type == TurnedAway ? 0 : 4), room.center().y()}, 3.5,
                colourOf(id));
      const QString text = mark.type == GaveUp      ? tr("gave up")
                           : mark.type == Abandoned ? tr("abandoned")
                                                    : tr("turned away");
      drawIfFits(painter_, room.adjusted(mark.type == TurnedAway ? 8 : 12, 0, 0, 0), text,
                 {sans(11), theme().muted});
    }
  }
}

}  // namespace locklab::ui
