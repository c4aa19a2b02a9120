// How the lanes show who was woken, and who was passed over.

#include <ranges>

#include "ui/style/paint.h"
#include "ui/style/text.h"
#include "ui/timeline/lane_painter.h"

namespace locklab::ui {
namespace {

// Beyond these, wake-ups would hide the holds. Zooming in brings them back.
constexpr double mostArrows = 150;
constexpr std::ptrdiff_t mostSpecks = 4'000;
constexpr std::size_t mostStarvedLabels = 3;

}  // namespace

void LanePainter::drawWakeUp(QPainter& painter, QPointF from, QPointF to, double bulge,
                             WakeUp::Result result) {
  drawArrow(painter, from, to, {-bulge, 0},
            result == WakeUp::Result::InVain ? QPen{theme().muted, 1.3, Qt::DotLine, Qt::RoundCap}
                                             : QPen{theme().flash, 1.8},
            6);
  if (result == WakeUp::Result::SleptOn) drawCross(painter, to + QPointF{5, 0}, 3.5, theme().bad);
}

void LanePainter::paintWakeUps() {
  const TimeAxis& axis = layout_.axis;
  const std::vector<WakeUp>& all = scene_.timeline().wakeUps();
  const std::ranges::subrange shown{
      std::ranges::lower_bound(all, axis.span.begin, {}, &WakeUp::at),
      std::ranges::upper_bound(all, std::min(axis.span.end(), scene_.end), {}, &WakeUp::at)};
  if (std::ssize(shown) > mostSpecks) return;

  const bool arrows = !layout_.isDense() &&
                      static_cast<double>(shown.size()) <= std::min(mostArrows, axis.width / 4);
  const bool crowded = static_cast<double>(shown.size()) > axis.width / 16;
  for (const WakeUp& wakeUp : shown) {
    if (!layout_.showsLane(wakeUp.to)) continue;
    const WakeUp::Result result = wakeUp.resultAt(scene_.end);
    const QPointF to{axis.xOf(wakeUp.at), layout_.middleOf(wakeUp.to)};
    if (!arrows || !layout_.showsLane(wakeUp.from)) {
      const double height = std::min(layout_.laneHeight, 9.0);
      if (result == WakeUp::Result::InVain)
        painter_.fillRect(QRectF{to.x() - 0.75, to.y() - height / 2, 1.5, height}, theme().faint);
      continue;
    }
    QPointF from{axis.xOf(wakeUp.removedAt), layout_.middleOf(wakeUp.from)};
    const double lanesApart = (to.y() - from.y()) / layout_.laneHeight;
    const QPointF edge{0, std::copysign(layout_.barHeight() / 2, lanesApart)};
    from += edge;
    if (result == WakeUp::Result::InVain || result == WakeUp::Result::SleptOn) {
      // The herd's arrows all leave at one moment, so they are fanned out to be counted.
      drawWakeUp(painter_, from, to - QPointF{1, 0},
                 std::min(to.x() - axis.left + 8, 9 + 5 * std::abs(lanesApart)), result);
    } else if (crowded) {
      drawArrow(painter_, from, to - edge, {}, QPen{theme().flash, 0.9}, 4);
    } else {
      drawWakeUp(painter_, from, to - edge, 0, result);
    }
  }
}

// The longest waits get the labels, as far as those do not cover each other.
void LanePainter::paintStarved() {
  std::vector<Bar> waits;
  for (const Finding& finding : scene_.record.analysis().fairness().starved()) {
    const WorkerId id = finding.workers.front();
    if (finding.at > scene_.end || !layout_.showsLane(id)) continue;
    const Track::Piece wait = scene_.timeline().lane(id).activity.spanAt(finding.at);
    waits.push_back({id, wait.begin, std::min(wait.end, scene_.end)});
  }
  std::ranges::stable_sort(waits, std::greater{},
                           [](const Bar& wait) { return wait.end - wait.begin; });
  const Ink ink{sans(11, true), theme().warn, Qt::AlignHCenter};
  std::vector<QRectF> labels;
  for (const Bar& wait : waits | std::views::take(mostStarvedLabels)) {
    const QString text =
        tr("%1 starved for %2")
            .arg(scene_.record.laneName(wait.worker), rough(wait.end - wait.begin));
    const QRectF bar = boxOf(wait, 15);
    const double spare = (bar.width() - textWidth(text, ink.font) - 12) / 2;
    const QRectF label = bar.adjusted(spare, 0, -spare, 0);
    if (spare < 0 || std::ranges::any_of(labels, std::bind_front(&QRectF::intersects, label)))
      continue;
    fillRounded(painter_, labels.emplace_back(label), 7, theme().warnWash, QPen{theme().warnRule});
    drawLine(painter_, label, text, ink);
  }
}

}  // namespace locklab::ui
