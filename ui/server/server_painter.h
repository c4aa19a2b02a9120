#pragma once

#include <QPainter>

#include "ui/model/scene.h"

namespace locklab::ui {

/// The name of the server that `paintServer` shows: the lock's, or with no lock the store.
QString serverHeading(const RunHeader& header);

/// Paints what is on the servers: the lock's keys or znodes, the stock, and what the lock costs.
void paintServer(QPainter& painter, const QRectF& box, const Scene& scene);

}  // namespace locklab::ui
