#include "ui/timeline/lane_raster.h"

#include <future>

#include "ui/style/theme.h"
#include "ui/timeline/lane_painter.h"

namespace locklab::ui {
namespace {

constexpr std::size_t mostSpansDrawn = 3'000;

/// Some rows of an image, which one thread paints.
struct Rows {
  /// The rows among these that a band covers.
  std::pair<int, int> coveredBy(double middle, double height) const {
    const int top = qRound((middle - height / 2 - imageTop) * scale);
    return {std::max(first, top), std::min(top + std::max(1, qRound(height * scale)), end)};
  }

  /// Colours the pixels of a band for which `isCovered(x, present)`.
  template <class IsCovered>
  void paintBand(double middle, double height, QRgb colour, IsCovered isCovered) const {
    const int count = width;
    for (auto [y, bottom] = coveredBy(middle, height); y < bottom; ++y) {
      QRgb* row = pixels + std::ptrdiff_t{y} * count;
      // By a mask, since a branch on a crowd's pixels cannot be predicted.
#pragma omp simd
      for (int x = 0; x < count; ++x)
        row[x] ^= (row[x] ^ colour) & -static_cast<QRgb>(isCovered(x, row[x]));
    }
  }

  QRgb* pixels;
  int width;
  double imageTop;
  double scale;
  int first;
  int end;
};

void paintLanes(const Rows& rows, const TimelineLayout& layout, const Timeline& timeline,
                Time end) {
  const TimeSpan& span = layout.axis.span;
  std::vector<std::int32_t> activities(rows.width);
  std::vector<std::int32_t> unbacked(activities.size());
  constexpr auto waiting = static_cast<std::int32_t>(Activity::Waiting);

  for (std::size_t i = 0; i < layout.lanesShown; ++i) {
    const WorkerId id = workerAt(layout.firstLane + i);
    // With a margin, since each band is rounded by itself.
    const double reach = std::max(layout.barHeight(), layout.waitHeight()) + 4;
    if (const auto [top, bottom] = rows.coveredBy(layout.middleOf(id), reach); top >= bottom)
      continue;
    const Lane& lane = timeline.lane(id);
    lane.activity.highestIn(activities, span.begin, span.length, end);
    const std::int32_t* cells = activities.data();
    rows.paintBand(layout.middleOf(id), layout.waitHeight(),
                   LanePainter::waitColour(layout, id).rgb(),
                   [=](int x, QRgb present) { return ((cells[x] ^ waiting) | present) == 0; });
    rows.paintBand(layout.middleOf(id), layout.barHeight(), colourOf(id).rgb(),
                   [=](int x, QRgb) { return cells[x] > waiting; });

    if (lane.unbacked.isAlwaysZero()) continue;
    lane.unbacked.highestIn(unbacked, span.begin, span.length, end);
    rows.paintBand(layout.middleOf(id), layout.barHeight() / 2, colourOf(id).darker(190).rgb(),
                   [cells = unbacked.data()](int x, QRgb) { return cells[x] != 0; });
  }
}

QImage rasterOf(const QRectF& box, double scale, const TimelineLayout& layout,
                const Timeline& timeline, Time end) {
  QImage image{qRound(box.width() * scale), qRound(box.height() * scale),
               QImage::Format_ARGB32_Premultiplied};
  if (image.isNull()) return {};
  image.fill(Qt::transparent);
  const auto paint = [&, pixels = reinterpret_cast<QRgb*>(image.bits())](int first, int last) {
    paintLanes({pixels, image.width(), box.top(), scale, first, last}, layout, timeline, end);
  };
  std::future<void> upperHalf = std::async(std::launch::async, paint, 0, image.height() / 2);
  paint(image.height() / 2, image.height());
  upperHalf.get();
  return image;
}

}  // namespace

bool isCrowded(const TimelineLayout& layout, const Scene& scene) {
  const TimeSpan& span = layout.axis.span;
  std::size_t spans = 0;
  for (std::size_t i = 0; i < layout.lanesShown && spans <= mostSpansDrawn; ++i) {
    spans += scene.timeline()
                 .lane(workerAt(layout.firstLane + i))
                 .activity.countBetween(span.begin, std::min(span.end(), scene.end));
  }
  return spans > mostSpansDrawn;
}

void paintLaneRaster(QPainter& painter, const TimelineLayout& layout, const Scene& scene) {
  // A hold in a crowd spills over the edge of its lane.
  const QRectF box = layout.lanes.adjusted(0, -2, 0, 2).toAlignedRect();
  const double scale = std::max(1.0, painter.deviceTransform().m11());
  const auto rasterUntil = [&](Time end) {
    return rasterOf(box, scale, layout, scene.timeline(), end);
  };
  if (SharedLanes* shared = layout.sharedLanes) {
    if (shared->image.isNull()) shared->image = rasterUntil(shared->end);
    shared->draw(painter, box, std::floor(layout.axis.xOf(scene.end)));
  } else if (KeptLanes* kept = layout.keptLanes) {
    const KeptLanes::View view{box,
                               scale,
                               layout.axis.span,
                               scene.end,
                               scene.record.history().size(),
                               layout.firstLane,
                               layout.laneHeight,
                               theme().isDark};
    if (std::exchange(kept->view, view) != view) kept->image = rasterUntil(scene.end);
    painter.drawImage(box, kept->image);
  } else {
    painter.drawImage(box, rasterUntil(scene.end));
  }
}

void paintTrackRaster(QPainter& painter, const QRectF& row, const Track& track, TimeSpan span,
                      Time end, const std::function<QRgb(std::int32_t)>& colourOfValue) {
  std::vector<std::int32_t> cells(static_cast<std::size_t>(std::max(1.0, row.width())));
  track.highestIn(cells, span.begin, span.length, end);
  QImage image{static_cast<int>(cells.size()), 1, QImage::Format_ARGB32};
  std::ranges::transform(cells, reinterpret_cast<QRgb*>(image.bits()),
                         [&](std::int32_t value) { return value == 0 ? 0 : colourOfValue(value); });
  // Stretched here, since a viewer of an SVG or PDF would blur it.
  painter.drawImage(row, image.scaled(image.width(), std::max(1, qRound(row.height()))));
}

}  // namespace locklab::ui
