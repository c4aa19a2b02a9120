#include "ui/timeline/legend.h"

#include <functional>

#include "ui/style/paint.h"
#include "ui/timeline/lane_painter.h"

namespace locklab::ui {
namespace {

constexpr double swatchWidth = 18;
constexpr double gap = 12;

struct LegendItem {
  QString name;
  std::function<void(const QRectF&)> drawSwatch;

  double width() const { return swatchWidth + 5 + textWidth(name, sans(11)) + gap; }
};

class Legend {
  Q_DECLARE_TR_FUNCTIONS(Legend)
 public:
  static std::vector<LegendItem> items(QPainter& painter, const Scene& scene) {
    const LockDesign& lock = scene.header().lock;
    const auto hold = [&](const QRectF& box) { fillRounded(painter, box, 3, theme().muted); };
    const auto arrow = [&](bool wasted) {
      return [&painter, wasted](const QRectF& box) {
        const double y = box.center().y();
        drawArrow(painter, {box.left(), y}, {box.right(), y}, {}, LanePainter::wakeUpPen(wasted),
                  6);
      };
    };
    std::vector<LegendItem> items;
    if (lock.rule == OwnerRule::NoLock) {
      items.push_back({tr("between read and write"), hold});
    } else {
      items.push_back({tr("waits"), [&](const QRectF& box) {
                         fillRounded(painter, box.adjusted(0, 3, 0, -3), 3,
                                     LanePainter::waitColour(theme().muted));
                       }});
      items.push_back({tr("holds"), hold});
    }
    if (lock.server) {
      items.push_back({tr("lease lost"), [&painter](const QRectF& box) {
                         fillRounded(painter, box, 3, theme().faint);
                         LanePainter::drawUnbacked(painter, box);
                       }});
    }
    if (!scene.record.isJepsen())
      items.push_back(
          {tr("paused"), [&](const QRectF& box) { LanePainter::drawPause(painter, box); }});
    const auto isPartition = [](const Event& fault) {
      return fault.as<FaultKind>() == FaultKind::Partition;
    };
    if (std::ranges::any_of(scene.timeline().faults(), isPartition)) {
      items.push_back(
          {tr("cut off"), [&](const QRectF& box) { LanePainter::drawCutOff(painter, box); }});
    }
    items.push_back({tr("dead"), [&](const QRectF& box) {
                       drawCross(painter, box.center() + QPointF{4, 0}, 4, theme().ink);
                     }});
    if (lock.server == Server::ZooKeeper || !scene.timeline().wakeUps().empty()) {
      items.push_back({tr("wakes"), arrow(false)});
      items.push_back({tr("in vain"), arrow(true)});
    }
    return items;
  }
};

}  // namespace

void paintLegend(QPainter& painter, const QRectF& box, const Scene& scene) {
  std::vector<LegendItem> items = Legend::items(painter, scene);
  double width = -gap;
  for (const LegendItem& item : items) width += item.width();
  for (; !items.empty() && width > box.width(); items.pop_back()) width -= items.back().width();

  double x = box.right() - width;
  for (const LegendItem& item : items) {
    item.drawSwatch({x, box.center().y() - 6, swatchWidth, 12});
    drawLine(painter, {x + swatchWidth + 5, box.top(), item.width(), box.height()}, item.name,
             {sans(11), theme().muted});
    x += item.width();
  }
}

}  // namespace locklab::ui
