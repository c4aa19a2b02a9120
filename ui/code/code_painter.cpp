#include "ui/code/code_painter.h"

#include <span>

#include "ui/style/paint.h"

namespace locklab::ui {
namespace {

constexpr double margin = 5;
constexpr double badgeSize = 15;
constexpr double codeRowHeight = CodeLayout::rowHeight;

CodeLayout::Occupants occupantsOf(const Listing& listing, const State& state) {
  CodeLayout::Occupants occupants;
  for (std::size_t i = 0; i < state.workers.size(); ++i) {
    if (const auto line = listing.lineOf(state.workers[i])) occupants[*line].push_back(workerAt(i));
  }
  return occupants;
}

QColor inkOf(Listing::Style style) {
  const std::array colours{theme().ink, theme().keyword, theme().faint, theme().good,
                           theme().muted};
  return colours[static_cast<std::size_t>(style)];
}

}  // namespace

CodePainter::CodePainter(const Listing& listing, const State& state, const QRectF& box,
                         Extent extent)
    : listing_(listing),
      state_(state),
      box_(box),
      letterWidth_(textWidth("0", mono(12))),
      occupants_(occupantsOf(listing, state)),
      layout_(listing, occupants_, static_cast<qsizetype>((box.width() - margin) / letterWidth_),
              box.height(), extent) {}

QRectF CodePainter::paintBand(QPainter& painter, const CodeLayout::Row& row,
                              const QColor& colour) const {
  const QRectF band{box_.left(), box_.top() + row.top, box_.width(), codeRowHeight};
  painter.fillRect(band, withAlpha(colour, 0.17));
  painter.fillRect(QRectF{band.topLeft(), QSizeF{2.5, codeRowHeight}}, colour);
  return band;
}

void CodePainter::markLinesNotIn(const Listing& other, QPainter& painter,
                                 const QColor& colour) const {
  for (const CodeLayout::Row& row : layout_.rows()) {
    if (other.lacks(listing_.lines()[row.line])) paintBand(painter, row, colour);
  }
}

void CodePainter::paint(QPainter& painter) const {
  const std::vector<CodeLayout::Row>& rows = layout_.rows();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const CodeLayout::Row& row = rows[i];
    if (const auto here = occupants_.find(row.line); here != occupants_.end()) {
      const QRectF band = paintBand(painter, row, colourOf(here->second.front()));
      if (i + 1 == rows.size() || rows[i + 1].line != row.line) {
        const double used = static_cast<double>(row.column + row.to - row.from) * letterWidth_;
        paintWorkers(painter, band.adjusted(margin + used + 3, 0, -2, 0), here->second);
      }
    }
    paintText(painter, row);
  }
}

void CodePainter::paintText(QPainter& painter, const CodeLayout::Row& row) const {
  const Listing::Line& line = listing_.lines()[row.line];
  const QFont font = mono(12);
  for (qsizetype from = row.from, to = from; from < row.to; from = to) {
    while (to < row.to && line.styles[to] == line.styles[from]) ++to;
    const double x = static_cast<double>(row.column + from - row.from) * letterWidth_;
    drawLine(painter, {box_.left() + margin + x, box_.top() + row.top, box_.width(), codeRowHeight},
             line.text.mid(from, to - from), {font, inkOf(line.styles[from])});
  }
}

QString CodePainter::noteOn(WorkerId id, int detail) const {
  const WorkerState& worker = state_[id];
  if (detail == 0) return {};
  if (worker.health == Health::Dead) return detail == 2 ? tr("dead") : "✕";
  if (!worker.read) return {};
  return detail == 2 ? tr("read %1").arg(*worker.read) : QString{"=%1"}.arg(*worker.read);
}

// With as much detail as fits: "read 3", "=3", badges alone, or the first few and a count.
void CodePainter::paintWorkers(QPainter& painter, QRectF room,
                               const std::vector<WorkerId>& workers) const {
  const Ink ink{sans(11, true), theme().ink};
  const auto widthOf = [&](WorkerId id, int detail) {
    const QString note = noteOn(id, detail);
    return badgeWidth(id, badgeSize) + 1 + (note.isEmpty() ? 0 : textWidth(note, ink.font) + 5);
  };
  int detail = 2;
  std::size_t shown = 0;
  double width = 0;
  for (;; --detail) {
    for (shown = 0, width = 0;
         shown < workers.size() && width + widthOf(workers[shown], detail) <= room.width(); ++shown)
      width += widthOf(workers[shown], detail);
    if (shown == workers.size() || detail == 0) break;
  }
  const auto rest = [&] {
    return shown == workers.size() ? QString{} : QString{"+%1"}.arg(workers.size() - shown);
  };
  while (shown > 0 && width + textWidth(rest(), ink.font) > room.width())
    width -= widthOf(workers[--shown], detail);

  room.setLeft(room.right() - width - textWidth(rest(), ink.font) - 0.5);
  for (const WorkerId id : std::span{workers}.first(shown)) {
    painter.setOpacity(state_[id].health == Health::Dead ? 0.55 : 1);
    const QRectF badge = drawBadge(painter, {room.left(), room.center().y()}, id, badgeSize);
    painter.setOpacity(1);
    drawLine(painter, room.adjusted(badge.width() + 2, 0, 0, 0), noteOn(id, detail), ink);
    room.setLeft(room.left() + widthOf(id, detail));
  }
  drawLine(painter, room, rest(), ink);
}

}  // namespace locklab::ui
