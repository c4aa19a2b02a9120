#include "ui/export/sheet.h"

#include "ui/style/paint.h"
#include "ui/timeline/legend.h"
#include "ui/timeline/timeline_painter.h"

namespace locklab::ui {
namespace {

constexpr double captionLineHeight = 17;

}  // namespace

QRectF roomOf(QSize size) {
  return QRectF{{}, size}.adjusted(sheetMargin, sheetMargin - 6, -sheetMargin, -sheetMargin + 8);
}

QRectF takeTop(QRectF& room, double height) {
  const QRectF taken{room.topLeft(), QSizeF{room.width(), height}};
  room.setTop(taken.bottom() + sheetGap);
  return taken;
}

void paintSheetTitle(QPainter& painter, QRectF& room, const QString& title, const QString& aside) {
  QRectF row{room.topLeft(), QSizeF{room.width(), 26}};
  drawLine(painter, row, aside, {sans(13), theme().muted, Qt::AlignRight});
  row.setWidth(row.width() - textWidth(aside, sans(13)) - sheetGap);
  drawLine(painter, row, title, {fontThatFits(title, row.width(), 18, 9, true), theme().ink});
  room.setTop(row.bottom() + 6);
}

QStringList captionLines(const QStringList& parts, double width) {
  QStringList lines;
  for (const QString& part : parts) {
    const QString joined = lines.value(lines.size() - 1) + "  ·  " + part;
    if (lines.empty() || textWidth(joined, sans(12)) > width) {
      lines << part;
    } else {
      lines.last() = joined;
    }
  }
  return lines;
}

double captionHeight(const QStringList& lines) {
  return captionLineHeight * static_cast<double>(lines.size()) + 8;
}

void paintCaption(QPainter& painter, QRectF& room, const QStringList& lines) {
  room.setBottom(room.bottom() - captionHeight(lines));
  QRectF row{room.left(), room.bottom() + 8, room.width(), captionLineHeight};
  for (const QString& line : lines) {
    drawLine(painter, row, line, {sans(12), theme().muted});
    row.translate(0, captionLineHeight);
  }
}

PanelRoom paintPanel(QPainter& painter, const QRectF& box, const QString& heading) {
  fillRounded(painter, box, 8, theme().paper, QPen{theme().rule});
  QRectF top{box.left() + 13, box.top() + 8, box.width() - 26, 20};
  drawLine(painter, top, heading, {sans(13, true), theme().muted});
  const QRectF inside{top.bottomLeft() + QPointF{0, 5}, box.bottomRight() - QPointF{13, 9}};
  top.setLeft(top.left() + textWidth(heading, sans(13, true)) + sheetGap);
  return {top, inside};
}

void paintTimelinePanel(QPainter& painter, const QRectF& box, const QString& heading,
                        const Scene& scene, Interval interval, SharedLanes* slidesLanes) {
  const PanelRoom panel = paintPanel(painter, box, heading);
  paintLegend(painter, panel.tools, scene);
  // The margin at the end is for the playhead, and for a label after the last hold.
  const Duration length = std::max<Duration>(interval.to - interval.from, 1us);
  TimelineLayout layout{panel.inside,
                        {interval.from, length + length / 40},
                        scene.end,
                        scene.timeline().laneCount(),
                        {.strips = stripsOf(scene.record), .overview = false},
                        {.leastHeight = 0}};
  layout.sharedLanes = slidesLanes;
  TimelinePainter{painter, layout, scene}.paint(slidesLanes != nullptr);
}

}  // namespace locklab::ui
