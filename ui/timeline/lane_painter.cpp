#include "ui/timeline/lane_painter.h"

#include <ranges>

#include "ui/style/paint.h"
#include "ui/style/text.h"
#include "ui/timeline/lane_raster.h"

namespace locklab::ui {
namespace {

constexpr double thinnestBar = 1.5;
constexpr double labelMargin = 6;
constexpr double pauseRoom = 20;

}  // namespace

QColor LanePainter::waitColour(const QColor& colour) {
  return blend(theme().paper, colour, theme().isDark ? 0.5F : 0.28F);
}

QColor LanePainter::waitColour(const TimelineLayout& layout, WorkerId id) {
  return waitColour(layout.laneHeight < 5 ? theme().faint : colourOf(id));
}

void LanePainter::drawUnbacked(QPainter& painter, const QRectF& box) {
  drawHatch(painter, box, withAlpha(Qt::black, 0.45));
}

void LanePainter::drawPause(QPainter& painter, const QRectF& box) {
  fillRounded(painter, box, std::min(box.width(), box.height()) / 2, withAlpha(theme().paper, 0.94),
              QPen{theme().muted, 1});
}

void LanePainter::drawCutOff(QPainter& painter, const QRectF& box) {
  fillRounded(painter, box, 5, Qt::transparent, QPen{theme().ink, 1.3, Qt::DotLine});
}

void LanePainter::paintBars() {
  std::vector<Bar> holds;
  for (std::size_t i = 0; i < layout_.lanesShown; ++i) {
    const WorkerId id = workerAt(layout_.firstLane + i);
    const QColor colour = waitColour(layout_, id);
    for (const Bar& bar : barsOf(id, scene_.timeline().lane(id).activity)) {
      if (static_cast<Activity>(bar.value) == Activity::Waiting) {
        fillRounded(painter_, boxOf(bar, layout_.waitHeight()), layout_.waitHeight() / 2, colour);
        if (layout_.laneHeight >= 34) paintWanted(bar, boxOf(bar, 14).translated(0, -11));
      } else {
        holds.push_back(bar);
      }
    }
  }
  for (const Bar& hold : holds) paintHold(hold);
  for (std::size_t i = 0; !layout_.isDense() && i < layout_.lanesShown; ++i)
    paintOutcomes(workerAt(layout_.firstLane + i));
}

// Among thousands of short holds, a long one still gets its labels and hatching.
void LanePainter::paintLongHolds() {
  const TimeSpan& span = layout_.axis.span;
  const Duration least = layout_.axis.durationOf(30);
  for (std::size_t i = 0; i < layout_.lanesShown; ++i) {
    const WorkerId id = workerAt(layout_.firstLane + i);
    for (const Track::Piece& piece : scene_.timeline().lane(id).activity.pieces(
             span.begin, std::min(span.end(), scene_.end), least)) {
      const Bar bar{id, piece.begin, std::min(piece.end, scene_.end), piece.last, true};
      if (piece.count == 1 && bar.end - bar.begin >= least &&
          static_cast<Activity>(piece.last) > Activity::Waiting)
        paintHold(bar);
    }
  }
}

void LanePainter::paint() {
  // Thin lanes are drawn as a band; smoothing them would only blur it, at many times the cost.
  painter_.setRenderHint(QPainter::Antialiasing, !layout_.isDense());
  if (isCrowded(layout_, scene_)) {
    paintLaneRaster(painter_, layout_, scene_);
    if (!layout_.isDense()) paintLongHolds();
  } else {
    paintBars();
  }
  painter_.setRenderHint(QPainter::Antialiasing);
  for (std::size_t i = 0; i < layout_.lanesShown; ++i) {
    paintName(workerAt(layout_.firstLane + i));
    paintTrouble(workerAt(layout_.firstLane + i));
  }
  paintWakeUps();
  paintStarved();
}

std::vector<LanePainter::Bar> LanePainter::barsOf(WorkerId id, const Track& track) const {
  const TimeAxis& axis = layout_.axis;
  const Time to = std::min(axis.span.end(), scene_.end);
  const Duration resolution = axis.durationOf(layout_.laneHeight < 5 ? 3 : thinnestBar);
  std::vector<Bar> bars;
  for (const Track::Piece& piece : track.pieces(axis.span.begin, to, resolution)) {
    const Time end = std::min(piece.end, scene_.end);
    const std::int32_t worst = piece.values.highest;
    if (worst == 0 || end < axis.span.begin) continue;
    // Two long holds stay two, however close they are.
    const bool joins =
        !bars.empty() && bars.back().value == worst && piece.begin - bars.back().end < resolution &&
        (piece.count > 1 || end - piece.begin < 2 * resolution) && !bars.back().isOneSpan;
    if (joins) {
      bars.back().end = end;
    } else {
      bars.push_back(
          {id, piece.begin, end, worst, piece.count == 1 && end - piece.begin >= 2 * resolution});
    }
  }
  return bars;
}

QRectF LanePainter::boxOf(const Bar& bar, double height) const {
  const double left = layout_.axis.xOf(bar.begin);
  return {left, layout_.middleOf(bar.worker) - height / 2,
          std::max(thinnestBar, layout_.axis.xOf(bar.end) - left), height};
}

void LanePainter::paintName(WorkerId id) {
  const auto every = roundStep(static_cast<std::int64_t>(std::ceil(14 / layout_.laneHeight)));
  if (number(id) % every != 0 && (number(id) != 1 || every < 5)) return;
  const double middle = layout_.middleOf(id);
  QRectF room{layout_.box.left(), middle - 10, layout_.lanes.left() - layout_.box.left() - 6, 20};
  const QString name = layout_.hasNames ? scene_.record.laneName(id) : QString::number(number(id));
  if (layout_.isDense()) return drawLine(painter_, room, name, {sans(11), theme().muted});
  const Health health = scene_.state[id].health;
  painter_.setOpacity(health == Health::Dead ? 0.45 : 1);
  const double size = std::min(20.0, layout_.laneHeight - 2);
  // A badge's number would be taken for that of a Jepsen process.
  if (!scene_.record.isJepsen())
    room.setLeft(drawBadge(painter_, {room.left(), middle}, id, size).right() + 6);
  if (!layout_.hasNames && !scene_.record.isJepsen()) return painter_.setOpacity(1);
  const QFont font = sans(scene_.state.workers.size() < 100 && size == 20 ? 13 : 11);
  drawLine(painter_, room, name, {font, theme().ink});
  if (health == Health::Dead)
    painter_.fillRect(QRectF{room.left(), middle, std::min(room.width(), textWidth(name, font)), 1},
                      theme().ink);
  painter_.setOpacity(1);
}

void LanePainter::paintHold(const Bar& hold) {
  QRectF box = boxOf(hold, layout_.barHeight());
  if (box.width() > 8) box.adjust(0, 0, -1, 0);
  const bool keeps = static_cast<Activity>(hold.value) == Activity::Keeping;
  if (keeps && !layout_.isDense()) {
    drawKeeping(painter_, box, colourOf(hold.worker));
  } else if (isReader(hold.worker)) {
    drawReading(painter_, box, colourOf(hold.worker));
  } else {
    fillRounded(painter_, box, std::min(4.0, box.width() / 6), colourOf(hold.worker));
  }

  const Track& unbacked = scene_.timeline().lane(hold.worker).unbacked;
  if (unbacked.summary(hold.begin, hold.end).highest != 0) {
    for (const Track::Piece& piece :
         unbacked.pieces(hold.begin, hold.end, layout_.axis.durationOf(4))) {
      if (piece.values.highest == 0) continue;
      const Bar part{hold.worker, std::max(piece.begin, hold.begin), std::min(piece.end, hold.end)};
      if (part.end > part.begin) drawUnbacked(painter_, boxOf(part, box.height()));
    }
  }
  if (layout_.isDense()) return;
  box.adjust(labelMargin, 0, -labelMargin, 0);
  keeps ? paintWanted(hold, box.adjusted(0, 4, 0, 0)) : paintMarks(hold, box);
}

void LanePainter::paintMarks(const Bar& hold, QRectF room) {
  const std::vector<Mark>& all = scene_.timeline().lane(hold.worker).marks;
  std::span<const Mark> marks{
      std::ranges::lower_bound(all, hold.begin, {}, &Mark::at),
      std::ranges::upper_bound(all, std::min(afterHold(hold), scene_.end), {}, &Mark::at)};
  if (!hold.isOneSpan) return;
  while (!marks.empty() && marks.back().type < Mark::Type::Token)
    marks = marks.first(marks.size() - 1);
  const Ink labelInk{sans(11, true), isReader(hold.worker) ? theme().ink : QColor{Qt::white}};
  if (const QString label = labelOf(hold);
      !label.isEmpty() && drawIfFits(painter_, room, label, labelInk))
    room.setLeft(room.left() + textWidth(label, labelInk.font) + labelMargin);
  if (marks.empty()) return;
  if (isReader(hold.worker)) return paintReads(hold, marks, room);

  const Mark& last = marks.back();
  if (last.type == Mark::Type::Read && last.value <= 0) {
    const Time next = scene_.timeline().lane(hold.worker).activity.spanAt(hold.end + 1ns).end;
    const QRectF after{QPointF{room.right() + 2 * labelMargin, room.top()},
                       QPointF{layout_.axis.xOf(next), room.bottom()}};
    drawIfFits(painter_, after, tr("sold out"), {sans(11), theme().muted});
    return paintRetries(marks, room);
  }

  // Long and short forms of what stands at the start: the token, then the read.
  QString token;
  std::array<QString, 2> start;
  for (const Mark& mark : marks | std::views::take(2)) {
    if (mark.type == Mark::Type::Token) token = QString{"#%1 "}.arg(mark.value);
    if (mark.type == Mark::Type::Read)
      start = {tr("read %1").arg(mark.value), QString::number(mark.value)};
  }
  const Ink startInk{sans(11), Qt::white};
  const bool paused =
      scene_.timeline().lane(hold.worker).trouble.summary(hold.begin, hold.end).highest ==
      static_cast<std::int32_t>(Trouble::Paused);
  const double forPause = paused ? pauseRoom : 0;
  if (last.type >= Mark::Type::ReadFenced && last.at <= layout_.axis.span.end()) {
    room.setRight(
        paintEnd(hold, last, room, textWidth(token + start[0], startInk.font) + forPause));
  }
  for (const QString& text : {token + start[0], token + start[1], token}) {
    if (!drawIfFits(painter_, room.adjusted(0, 0, -forPause, 0), text.trimmed(), startInk))
      continue;
    room.setLeft(room.left() + textWidth(text.trimmed(), startInk.font) + 4);
    break;
  }
  if (paused) betweenLabels_.emplace_back(hold, room.adjusted(0, 0, -2, 0));
  paintRetries(marks, room);
}

// An optimistic request reads and writes again and again inside one bar.
void LanePainter::paintRetries(std::span<const Mark> marks, const QRectF& room) {
  constexpr std::size_t most = 40;
  for (const Mark& mark : marks.first(marks.size() > most ? 0 : marks.size() - 1)) {
    const QPointF at{layout_.axis.xOf(mark.at), room.center().y()};
    if (mark.type == Mark::Type::WriteRefused && room.adjusted(4, 0, -4, 0).contains(at))
      drawCross(painter_, at, 3, Qt::white);
  }
}

// A COMMIT is answered after its hold has ended, but before the next request begins.
Time LanePainter::afterHold(const Bar& hold) const {
  if (scene_.header().lock.rule != OwnerRule::RowLock) return hold.end;
  return scene_.timeline().lane(hold.worker).activity.spanAt(hold.end).end - 1ns;
}

// Returns the label's left edge.
double LanePainter::paintEnd(const Bar& hold, const Mark& mark, const QRectF& room,
                             double startWidth) {
  using enum Mark::Type;
  const bool lost = scene_.record.analysis().stock().lostAnUpdate(mark.at, hold.worker);
  const bool refused =
      mark.type != Write && mark.type != WriteInDoubt && mark.type != WriteUncommitted;
  const Ink ink{sans(11, true),
                lost      ? theme().bad
                : refused ? theme().ink
                          : QColor{Qt::white},
                Qt::AlignRight};
  const QString value = QString::number(mark.value) + (mark.type == WriteInDoubt ? "?" : "");
  QString text = mark.type == ReadFenced    ? tr("✕ read fenced")
                 : mark.type == WriteFenced ? tr("✕ write %1 fenced").arg(value)
                 : refused                  ? tr("✕ refused")
                                            : tr("write %1").arg(value);
  if (startWidth + textWidth(text, ink.font) + labelMargin > room.width())
    text = refused ? "✕" : "→ " + value;

  const double width = textWidth(text, ink.font);
  if (width > room.width()) return room.left();
  if (lost || refused)
    fillRounded(painter_, {room.right() - width - 3, room.center().y() - 8, width + 6, 16}, 4,
                theme().paper);
  drawLine(painter_, room, text, ink);
  return room.right() - width - 4;
}

}  // namespace locklab::ui
