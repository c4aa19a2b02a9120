#pragma once

#include <QPainter>

#include "ui/model/scene.h"
#include "ui/timeline/geometry.h"

namespace locklab::ui {

/// Whether the lanes in view have more spans than are worth drawing one by one.
bool isCrowded(const TimelineLayout& layout, const Scene& scene);

/// Paints the lanes' waits and holds as one image, in which a pixel shows the worst of its stretch.
void paintLaneRaster(QPainter& painter, const TimelineLayout& layout, const Scene& scene);

/// The same for one track, in a row. Where it is 0, nothing is painted.
void paintTrackRaster(QPainter& painter, const QRectF& row, const Track& track, TimeSpan span,
                      Time end, const std::function<QRgb(std::int32_t)>& colourOfValue);

}  // namespace locklab::ui
