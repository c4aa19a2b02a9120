#include "ui/timeline/timeline_painter.h"

#include "ui/form/summary.h"
#include "ui/style/paint.h"
#include "ui/style/text.h"
#include "ui/timeline/lane_painter.h"
#include "ui/timeline/lane_raster.h"

namespace locklab::ui {
namespace {

constexpr double tickSpacing = 78;

}  // namespace

void TimelinePainter::paint(bool withPlayhead) {
  withPlayhead = withPlayhead && scene_.hasBegun() && layout_.axis.shows(scene_.at);
  paintRuler(withPlayhead);
  if (scene_.record.showsOverlaps()) paintOverlaps();
  for (std::size_t i = 0; i < layout_.stripCount; ++i) {
    const QRectF strip = layout_.stripOf(lockAt(i));
    paintRowName(strip, nameOfStrip(lockAt(i)), layout_.hasNames);
    fillRounded(painter_, strip, 4, theme().ground);
    paintOwners(lockAt(i), layout_.axis, strip, 1);
    paintSharers(lockAt(i), layout_.axis, strip, true);
  }
  paintOutages();
  paintFaults();
  LanePainter{painter_, layout_, scene_}.paint();
  if (withPlayhead) paintPlayhead();
  if (!layout_.overview.isEmpty()) paintOverview();
}

std::vector<Track::Piece> TimelinePainter::piecesOf(const Track& track, const TimeAxis& axis,
                                                    double pixels) const {
  auto pieces =
      track.pieces(axis.span.begin, std::min(axis.span.end(), scene_.end), axis.durationOf(pixels));
  std::erase_if(pieces, [&](const Track::Piece& piece) {
    return piece.values == Track::Summary{0, 0} || scene_.end < axis.span.begin;
  });
  return pieces;
}

bool TimelinePainter::isCrowdedIn(const Track& track, const TimeAxis& axis) const {
  return static_cast<double>(track.countBetween(
             axis.span.begin, std::min(axis.span.end(), scene_.end))) > axis.width;
}

QRectF TimelinePainter::boxOf(const Track::Piece& piece, const TimeAxis& axis,
                              const QRectF& row) const {
  const double left = axis.xOf(piece.begin);
  return {left, row.top(), std::max(1.5, axis.xOf(std::min(piece.end, scene_.end)) - left),
          row.height()};
}

void TimelinePainter::paintRowName(const QRectF& row, const QString& name, bool bold) {
  const QRectF room{QPointF{layout_.box.left(), row.top()}, QPointF{row.left() - 6, row.bottom()}};
  const QFont font = fontThatFits(name, room.width(), bold ? 13 : 12, 10, bold);
  drawLine(painter_, room, QFontMetricsF{font}.elidedText(name, Qt::ElideMiddle, room.width()),
           {font, bold ? theme().ink : theme().muted});
}

QRectF TimelinePainter::playheadFlag() const {
  const double width = textWidth(qs(momentText(scene_.at)), sans(12)) + 16;
  const double left =
      std::min(layout_.axis.xOf(scene_.at) - width / 2, layout_.box.right() - width);
  return {left, layout_.ruler.top() + 1, width, 19};
}

void TimelinePainter::paintRuler(bool withPlayhead) {
  const QRectF flag = withPlayhead ? playheadFlag() : QRectF{};
  for (const Time tick : layout_.axis.ticks(tickSpacing)) {
    const double x = layout_.axis.xOf(tick);
    // Opaque and on whole pixels, since blending so long a line is slow.
    painter_.fillRect(
        QRectF{x - 0.5, layout_.ruler.bottom(), 1, layout_.lanes.bottom() - layout_.ruler.bottom()}
            .toRect(),
        blend(theme().paper, theme().rule, 0.6F));
    const QString label = layout_.axis.label(tick, tickSpacing);
    const double width = textWidth(label, sans(11)) + 4;
    const QRectF room{x - width / 2, layout_.ruler.top(), width, layout_.ruler.height()};
    if (room.intersects(flag) || room.right() > layout_.box.right()) continue;
    drawLine(painter_, room, label, {sans(11), theme().muted, Qt::AlignHCenter});
  }
}

QString TimelinePainter::nameOfStrip(LockId lock) const {
  const RunHeader& run = scene_.header();
  if (run.lockNames.size() > 1) {
    // Names such as "account:1" and "account:2" differ at their ends.
    constexpr qsizetype longestWithAPrefix = 5;
    const QString name = qs(run.lockNames[indexOf(lock)]);
    return layout_.hasNames && name.size() <= longestWithAPrefix ? tr("Lock %1").arg(name) : name;
  }
  if (run.scenario.permits > 1) return layout_.hasNames ? tr("Free permits") : tr("Free");
  if (!run.hasOneOwner()) return tr("Held");
  return !layout_.hasNames ? tr("Server")
         : run.isSampled   ? tr("Server, sampled")
                           : tr("Server says");
}

// The bar stands as high as the share of the permits that is taken.
void TimelinePainter::paintSharers(LockId lock, const TimeAxis& axis, const QRectF& row,
                                   bool withCounts) {
  const Track& sharers = scene_.timeline().strips()[indexOf(lock)].sharers;
  const std::int32_t permits = scene_.state.permits;
  if ((permits == 1 && sharers.isAlwaysZero()) || scene_.end < axis.span.begin) return;
  const QColor colour = withAlpha(theme().accent, 0.3);
  for (const Track::Piece& piece :
       sharers.pieces(axis.span.begin, std::min(axis.span.end(), scene_.end), axis.durationOf(3))) {
    const std::int32_t count = piece.values.highest;
    const QRectF box = boxOf(piece, axis, row);
    const double share = permits == 1 ? std::min(count, 1) : static_cast<double>(count) / permits;
    painter_.fillRect(box.adjusted(0, box.height() * (1 - share), box.width() > 8 ? -1 : 0, 0),
                      colour);
    if (!withCounts || piece.count > 1 || (permits == 1 && count == 0)) continue;
    const Ink ink{sans(11, true), theme().ink, Qt::AlignHCenter};
    const QString number = QString::number(permits == 1 ? count : permits - count);
    const QString text = permits > 1  ? tr("%1 free")
                         : count == 1 ? tr("%1 reader")
                                      : tr("%1 readers");
    if (!drawIfFits(painter_, box, text.arg(number), ink))
      drawIfFits(painter_, box, permits == 1 ? "×" + number : number, ink);
  }
}

void TimelinePainter::paintOwners(LockId lock, const TimeAxis& axis, const QRectF& row,
                                  double opacity) {
  painter_.setOpacity(opacity);
  const Track& owner = scene_.timeline().strips()[indexOf(lock)].owner;
  const bool crowded = isCrowdedIn(owner, axis);
  if (crowded) {
    paintTrackRaster(painter_, row, owner, axis.span, scene_.end, [](std::int32_t id) {
      return colourOf(static_cast<WorkerId>(std::max(id, 0))).rgb();
    });
  }
  for (const Track::Piece& piece : piecesOf(owner, axis, crowded ? 30 : 2)) {
    QRectF box = boxOf(piece, axis, row);
    if (crowded && (piece.count > 1 || box.width() < 10)) continue;
    const bool isStranger = piece.values.highest < 1;
    if (box.width() > 8) box.adjust(0, 0, -1, 0);
    painter_.setRenderHint(QPainter::Antialiasing, box.width() >= 6);
    fillRounded(painter_, box, std::min(4.0, box.width() / 6),
                colourOf(static_cast<WorkerId>(isStranger ? 0 : piece.values.highest)));
    if (piece.count > 1 || opacity < 1 || box.width() < 10) continue;
    const QString name = isStranger ? "?" : QString::number(piece.last);
    if (!drawIfFits(painter_, box.adjusted(2, 0, -2, 0), name,
                    {sans(12, true), Qt::white, Qt::AlignHCenter})) {
      drawIfFits(painter_, box, name, {sans(9), Qt::white, Qt::AlignHCenter});
    }
  }
  painter_.setRenderHint(QPainter::Antialiasing);
  painter_.setOpacity(1);
}

// What is left of the owner's lease, ahead of the playhead.
void TimelinePainter::paintLease(LockId lock) {
  const State& state = scene_.state;
  if (!scene_.header().hasOneOwner() || state[lock].ownersEntry() == nullptr || state.ending)
    return;
  const Item& entry = *state[lock].ownersEntry();
  const auto deadline = state.deadline(entry);
  if ((deadline && !state.isExpiring(entry)) || entry.lease == Lease::Connection) return;

  const double from = layout_.axis.xOf(scene_.at);
  const double to = layout_.axis.xOf(deadline.value_or(Time::max()));
  const QColor colour = colourOf(entry.owner());
  QRectF box{from, layout_.stripOf(lock).top(), std::max(0.0, to - from),
             layout_.stripOf(lock).height()};
  if (scene_.end - scene_.at > layout_.axis.durationOf(3)) {
    // The strip already shows what came next, so the lease goes under it.
    fillRounded(painter_, {from, box.bottom() + (layout_.stripCount > 1 ? -1 : 2), box.width(), 3},
                1, colour);
    return;
  }
  fillRounded(painter_, box.adjusted(0, 0.5, 0, -0.5), 4, withAlpha(colour, 0.12),
              QPen{colour, 1, Qt::DashLine});
  const QString text =
      deadline
          ? tr("%1 s left").arg(toSeconds(std::max(*deadline - scene_.at, Duration{})), 0, 'f', 1)
          : tr("no expiry");
  drawIfFits(painter_, box.adjusted(6, 0, -2, 0), text, {sans(11), theme().ink});
}

void TimelinePainter::paintOverlaps() {
  const QRectF row = layout_.captions.united(layout_.lanes);
  QRectF band;
  std::int32_t most = 0;
  Duration length{};
  bool exact = true;
  const auto finish = [&] {
    if (band.isEmpty()) return;
    painter_.fillRect(band, withAlpha(theme().bad, band.width() < 4 ? 0.55 : 0.11));
    const QRectF room{band.left(), layout_.captions.top(), band.width(), layout_.captions.height()};
    const Ink ink{sans(12, true), theme().bad, Qt::AlignHCenter};
    const QString holders = tr("%1 holders").arg(most);
    if (!exact || !drawIfFits(painter_, room, tr("%1 for %2").arg(holders, rough(length)), ink)) {
      drawIfFits(painter_, room, holders, ink);
    }
  };
  // Pieces that touch are one band, or their edges would show as stripes.
  for (const Track::Piece& piece : piecesOf(scene_.timeline().overlap(), layout_.axis)) {
    const QRectF box = boxOf(piece, layout_.axis, row);
    if (band.isEmpty() || box.left() > band.right() + 2) {
      finish();
      band = box;
      most = 0;
      length = {};
      exact = true;
    }
    band = band.united(box);
    most = std::max(most, piece.values.highest);
    length += std::min(piece.end, scene_.end) - piece.begin;
    exact = exact && piece.values.lowest > 0 && piece.begin >= layout_.axis.span.begin;
  }
  finish();
}

void TimelinePainter::paintOutages() {
  const TimeAxis& axis = layout_.axis;
  for (const Outage& outage : scene_.timeline().outages()) {
    const Time end = std::min(outage.end, scene_.end);
    if (outage.begin > std::min(scene_.end, axis.span.end()) || end < axis.span.begin) continue;
    const double left = axis.xOf(outage.begin);
    const QRectF band{QPointF{left, layout_.ruler.bottom()},
                      QPointF{std::max(left + 4, axis.xOf(end)), layout_.lanes.bottom()}};
    painter_.fillRect(band, withAlpha(theme().muted, 0.2));
    const QRectF room{left, layout_.captions.top(), band.width(), layout_.captions.height()};
    const Ink ink{sans(11, true), theme().ink, Qt::AlignHCenter};
    if (!drawIfFits(painter_, room, tr("down for %1").arg(rough(end - outage.begin)), ink))
      drawIfFits(painter_, room, tr("down"), ink);
  }
}

void TimelinePainter::paintFaults() {
  double freeFrom = layout_.axis.left;
  for (const Event& fault : scene_.timeline().faults()) {
    const auto kind = fault.as<FaultKind>();
    if (!layout_.axis.shows(fault.at) || fault.at > scene_.end) continue;
    // These have their own look on a lane.
    using enum FaultKind;
    if (kind == Kill || kind == KillProcess || kind == Pause || kind == Partition ||
        kind == Resume || kind == Abandon)
      continue;
    const double x = layout_.axis.xOf(fault.at);
    painter_.setPen(QPen{theme().warn, 1.2, Qt::DashLine});
    painter_.drawLine(QPointF{x, layout_.ruler.bottom()}, QPointF{x, layout_.lanes.bottom()});

    QString text = Summary::of(kind);
    if (fault.worker != WorkerId::None) text += " " + QString::number(number(fault.worker));
    if (const auto server = faultIn(fault).server) text += ' ' + qs(nameOf(*server));
    const Ink ink{sans(11, true), theme().warn, Qt::AlignRight};
    // To the left, since an overlap's caption often follows to the right.
    drawIfFits(
        painter_,
        {QPointF{freeFrom, layout_.captions.top()}, QPointF{x - 4, layout_.captions.bottom()}},
        text, ink);
    freeFrom = x + 4;
  }
}

void TimelinePainter::paintPlayhead() {
  const double x = layout_.axis.xOf(scene_.at);
  const double top = layout_.ruler.bottom();
  if (scene_.at < scene_.end) {
    painter_.fillRect(
        QRectF{QPointF{x, top}, QPointF{layout_.box.right(), layout_.lanes.bottom() + 2}},
        withAlpha(theme().paper, 0.45));
  }
  for (std::size_t i = 0; i < layout_.stripCount; ++i) paintLease(lockAt(i));
  const QRectF flag = playheadFlag();
  painter_.fillRect(
      QRectF{QPointF{x - 0.75, flag.bottom()}, QPointF{x + 0.75, layout_.lanes.bottom()}},
      theme().ink);
  fillRounded(painter_, flag, 5, theme().ink);
  drawLine(painter_, flag, qs(momentText(scene_.at)), {sans(12), theme().paper, Qt::AlignHCenter});
}

void TimelinePainter::paintOverview() {
  const QRectF row = layout_.overview;
  const TimeAxis& axis = layout_.overviewAxis;
  paintRowName(row, tr("Overview"), false);
  fillRounded(painter_, row, 4, theme().ground);
  paintOwners({}, axis, row.adjusted(0, 8, 0, -8), 0.55);
  paintSharers({}, axis, row.adjusted(0, 8, 0, -8), false);
  if (layout_.ownerStrip.isEmpty()) {
    // With no owners to show, each sale is a tick.
    for (const Track::Piece& sale : piecesOf(scene_.timeline().expectedStock(), axis, 6)) {
      if (sale.begin > 0s)
        painter_.fillRect(QRectF{axis.xOf(sale.begin), row.top() + 8,
                                 std::max(1.5, sale.count > 1 ? boxOf(sale, axis, row).width() : 0),
                                 row.height() - 16},
                          theme().faint);
    }
  }
  for (const Track::Piece& piece : piecesOf(scene_.timeline().overlap(), axis)) {
    if (!scene_.record.showsOverlaps()) break;
    painter_.fillRect(boxOf(piece, axis, row), withAlpha(theme().bad, 0.4));
  }
  for (const Event& fault : scene_.timeline().faults()) {
    painter_.fillRect(QRectF{axis.xOf(fault.at) - 1, row.top(), 2, row.height()}, theme().warn);
  }
  const double left = axis.xOf(layout_.axis.span.begin);
  const QRectF shown{left, row.top(), std::max(3.0, axis.xOf(layout_.axis.span.end()) - left),
                     row.height()};
  fillRounded(painter_, shown, 4, withAlpha(theme().accent, 0.05), QPen{theme().accent, 1.2});
  if (scene_.hasBegun()) {
    painter_.fillRect(QRectF{axis.xOf(scene_.at) - 0.75, row.top(), 1.5, row.height()},
                      theme().ink);
  }
}

}  // namespace locklab::ui
