#include "ui/timeline/lane_raster.h"

#include "ui/style/theme.h"
#include "ui/timeline/lane_painter.h"

namespace locklab::ui {
namespace {

constexpr std::size_t mostSpansDrawn = 3'000;

class Raster {
 public:
  Raster(const QRectF& box, double scale)
      : box_(box),
        scale_(scale),
        image_(qRound(box.width() * scale), qRound(box.height() * scale),
               QImage::Format_ARGB32_Premultiplied) {
    image_.fill(Qt::transparent);
  }

  const QImage& image() const { return image_; }

  /// Sets the pixels of a band for which `colourAt(x, present)` gives another colour.
  template <class Colour>
  void paintBand(double middle, double height, Colour colourAt) {
    const int top = qRound((middle - height / 2 - box_.top()) * scale_);
    const int bottom = std::min(top + std::max(1, qRound(height * scale_)), image_.height());
    const int width = image_.width();
    for (int y = std::max(0, top); y < bottom; ++y) {
      auto* __restrict row = reinterpret_cast<QRgb*>(image_.scanLine(y));
      for (int x = 0; x < width; ++x) row[x] = colourAt(x, row[x]);
    }
  }

 private:
  QRectF box_;
  double scale_;
  QImage image_;
};

QImage rasterOf(const QRectF& box, double scale, const TimelineLayout& layout,
                const Timeline& timeline, Time end) {
  Raster raster{box, scale};
  if (raster.image().isNull()) return {};
  const TimeSpan& span = layout.axis.span;
  std::vector<std::int32_t> activities(raster.image().width());
  std::vector<std::int32_t> unbacked(activities.size());
  constexpr auto waiting = static_cast<std::int32_t>(Activity::Waiting);

  for (std::size_t i = 0; i < layout.lanesShown; ++i) {
    const WorkerId id = workerAt(layout.firstLane + i);
    const Lane& lane = timeline.lane(id);
    lane.activity.highestIn(activities, span.begin, span.length, end);
    const std::int32_t* cells = activities.data();
    const QRgb wait = LanePainter::waitColour(layout, id).rgb();
    raster.paintBand(layout.middleOf(id), layout.waitHeight(), [=](int x, QRgb present) {
      return cells[x] == waiting && present == 0 ? wait : present;
    });
    const QRgb hold = colourOf(id).rgb();
    raster.paintBand(layout.middleOf(id), layout.barHeight(),
                     [=](int x, QRgb present) { return cells[x] > waiting ? hold : present; });

    if (lane.unbacked.isAlwaysZero()) continue;
    lane.unbacked.highestIn(unbacked, span.begin, span.length, end);
    const QRgb dark = colourOf(id).darker(190).rgb();
    raster.paintBand(layout.middleOf(id), layout.barHeight() / 2,
                     [&](int x, QRgb present) { return unbacked[x] != 0 ? dark : present; });
  }
  return raster.image();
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
  SharedLanes* shared = layout.sharedLanes;
  if (shared == nullptr)
    return painter.drawImage(box, rasterOf(box, scale, layout, scene.timeline(), scene.end));
  if (shared->image.isNull())
    shared->image = rasterOf(box, scale, layout, scene.timeline(), shared->end);
  shared->draw(painter, box, std::floor(layout.axis.xOf(scene.end)));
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
