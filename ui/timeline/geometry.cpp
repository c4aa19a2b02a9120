#include "ui/timeline/geometry.h"

#include <algorithm>
#include <cmath>

#include "ui/style/round_step.h"

namespace locklab::ui {
namespace {

constexpr double rightMargin = 12;
constexpr double tallestLane = 54;

}  // namespace

double TimeAxis::xOf(Time time) const {
  return left + width * toSeconds(std::clamp(time, span.begin, span.end()) - span.begin) /
                    toSeconds(span.length);
}

Time TimeAxis::timeAt(double x) const {
  return span.begin + durationOf(x - left);
}

Duration TimeAxis::durationOf(double pixels) const {
  return std::chrono::duration_cast<Duration>(span.length * (pixels / width));
}

std::vector<Time> TimeAxis::ticks(double pixels) const {
  const Duration step{roundStep(durationOf(pixels).count())};
  std::vector<Time> result;
  for (Time tick = (span.begin + step - 1ns) / step * step; tick <= span.end(); tick += step) {
    result.push_back(tick);
  }
  return result;
}

QString TimeAxis::label(Time tick, double pixels) const {
  const bool inMilliseconds = span.end() < 1s;
  const double unit = inMilliseconds ? 1e-3 : 1;
  const double step = toSeconds(Duration{roundStep(durationOf(pixels).count())}) / unit;
  const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9)));
  return QString::number(toSeconds(tick) / unit, 'f', decimals) + (inMilliseconds ? " ms" : " s");
}

TimelineLayout::TimelineLayout(const QRectF& whole, TimeSpan span, Time runEnd,
                               std::size_t laneCount, Parts parts, LaneZoom zoom)
    : box(whole), hasNames(parts.names), stripCount(parts.strips) {
  const double gutter = hasNames ? 108 : stripCount > 0 ? 48 : 30;
  const double left = box.left() + gutter;
  const double width = std::max(1.0, box.width() - gutter - rightMargin);
  axis = {span, left, width};
  overviewAxis = {{Time{}, std::max(runEnd, span.end())}, left, width};

  ruler = {left, box.top(), width, 22};
  ownerStrip = {left, ruler.bottom() + 4, width,
                stripCount == 0 ? 0 : 2 + 20 * static_cast<double>(stripCount)};
  captions = {left, ownerStrip.bottom() + (stripCount > 0 ? 7 : 0), width, 18};
  const double overviewHeight = parts.overview ? 24 : 0;
  overview = {left, box.bottom() - overviewHeight - 1, width, overviewHeight};

  const double room = std::max(1.0, overview.top() - (parts.overview ? 9 : 0) - captions.bottom());
  laneHeight =
      std::min(tallestLane, std::max(room / static_cast<double>(laneCount), zoom.leastHeight));
  lanesShown =
      std::clamp<std::size_t>(static_cast<std::size_t>(room / laneHeight + 1e-6), 1, laneCount);
  firstLane = std::min(zoom.first, laneCount - lanesShown);
  lanes = {left, captions.bottom(), width, room};
}

double TimelineLayout::middleOf(WorkerId id) const {
  return lanes.top() +
         (static_cast<double>(indexOf(id)) - static_cast<double>(firstLane) + 0.5) * laneHeight;
}

double TimelineLayout::barHeight() const {
  // In a crowd a hold spills over its neighbours' lanes, or it could not be seen.
  return isDense() ? std::max(5.0, laneHeight - 2) : std::min(30.0, laneHeight * 0.55 + 5);
}

QRectF TimelineLayout::stripOf(LockId lock) const {
  if (stripCount == 1) return ownerStrip;
  const double step = (ownerStrip.height() + 2) / static_cast<double>(stripCount);
  return {ownerStrip.left(), ownerStrip.top() + step * static_cast<double>(indexOf(lock)),
          ownerStrip.width(), step - 2};
}

std::optional<LockId> TimelineLayout::stripAt(QPointF point) const {
  for (std::size_t i = 0; i < stripCount; ++i) {
    if (stripOf(lockAt(i)).contains(point)) return lockAt(i);
  }
  return {};
}

std::optional<WorkerId> TimelineLayout::laneAt(double y) const {
  const double lane = std::floor((y - lanes.top()) / laneHeight);
  if (lane < 0 || lane >= static_cast<double>(lanesShown)) return {};
  return workerAt(firstLane + static_cast<std::size_t>(lane));
}

}  // namespace locklab::ui
