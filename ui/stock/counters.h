#pragma once

#include <QPainter>

#include <span>

#include "core/lesson/lesson.h"
#include "ui/model/scene.h"

namespace locklab::ui {

/// A large figure with its name.
struct Counter {
  QString value;
  QString name;
  bool isWrong = false;
};

/// The figures of a panel that is no picture. The one that matters most is in the middle.
std::array<Counter, 3> countersOf(Panel panel, const Scene& scene);

/// Side by side, or in a tall box one above the other. `size` is that of the digits, if they fit.
void paintCounters(QPainter& painter, const QRectF& box, std::span<const Counter> counters,
                   int size);

}  // namespace locklab::ui
