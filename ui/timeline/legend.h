#pragma once

#include <QPainter>

#include "ui/model/scene.h"

namespace locklab::ui {

/// One row that names the looks of the timeline, flush right. What does not fit is left out.
void paintLegend(QPainter& painter, const QRectF& box, const Scene& scene);

}  // namespace locklab::ui
