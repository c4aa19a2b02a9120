#include "ui/timeline/legend.h"

#include <functional>
#include <ranges>

#include "ui/style/paint.h"
#include "ui/timeline/lane_painter.h"

namespace locklab::ui {
namespace {

constexpr double swatchWidth = 18;
constexpr double legendGap = 12;
constexpr std::size_t mostWakeUpsAsked = 2'000;

struct LegendItem {
  QString name;
  std::function<void(const QRectF&)> drawSwatch;

  double width() const { return swatchWidth + 5 + textWidth(name, sans(11)) + legendGap; }
};

class Legend {
  Q_DECLARE_TR_FUNCTIONS(Legend)
 public:
  static std::vector<LegendItem> items(QPainter& painter, const Scene& scene) {
    const LockDesign& lock = scene.header().lock;
    const auto hold = [&](const QRectF& box) { fillRounded(painter, box, 3, theme().muted); };
    const auto arrow = [&](WakeUp::Result result) {
      return [&painter, result](const QRectF& box) {
        const double y = box.center().y();
        const double right = box.right() - (result == WakeUp::Result::SleptOn ? 8 : 0);
        LanePainter::drawWakeUp(painter, {box.left(), y}, {right, y}, 0, result);
      };
    };
    std::vector<LegendItem> items;
    if (lock.rule == OwnerRule::NoLock) {
      items.push_back({tr("sells, with no lock"), hold});
    } else {
      items.push_back({tr("waits"), [&](const QRectF& box) {
                         fillRounded(painter, box.adjusted(0, 3, 0, -3), 3,
                                     LanePainter::waitColour(theme().muted));
                       }});
      items.push_back({scene.state.permits > 1 ? tr("has a permit") : tr("holds"), hold});
    }
    if (scene.scenario().hasReaders()) {
      items.push_back({tr("reads"), [&](const QRectF& box) {
                         LanePainter::drawReading(painter, box, theme().muted);
                       }});
    }
    if (scene.scenario().hasNestedTakes()) {
      items.push_back({tr("holds and waits"), [&](const QRectF& box) {
                         LanePainter::drawKeeping(painter, box, theme().muted);
                       }});
    }
    // The rest is named once it has happened, so that the key fits and foretells nothing.
    const Timeline& timeline = scene.timeline();
    const auto anyFault = [&](std::initializer_list<FaultKind> kinds) {
      return std::ranges::any_of(timeline.faults(), [&](const Event& fault) {
        return fault.at <= scene.end && std::ranges::contains(kinds, fault.as<FaultKind>());
      });
    };
    const std::span wakeUps{
        timeline.wakeUps().begin(),
        std::ranges::upper_bound(timeline.wakeUps(), scene.end, {}, &WakeUp::at)};
    const auto anyLately = [&](WakeUp::Result result) {
      return std::ranges::any_of(
          wakeUps | std::views::reverse | std::views::take(mostWakeUpsAsked),
          [&](const WakeUp& each) { return each.resultAt(scene.end) == result; });
    };
    if (anyLately(WakeUp::Result::SleptOn))
      items.push_back({tr("fired, slept on"), arrow(WakeUp::Result::SleptOn)});
    if (!wakeUps.empty()) items.push_back({tr("wakes"), arrow(WakeUp::Result::Woke)});
    if (anyLately(WakeUp::Result::InVain))
      items.push_back({tr("in vain"), arrow(WakeUp::Result::InVain)});
    if (anyFault({FaultKind::Pause}))
      items.push_back(
          {tr("paused"), [&](const QRectF& box) { LanePainter::drawPause(painter, box); }});
    if (anyFault({FaultKind::Partition})) {
      items.push_back(
          {tr("cut off"), [&](const QRectF& box) { LanePainter::drawCutOff(painter, box); }});
    }
    if (anyFault({FaultKind::Kill, FaultKind::KillProcess})) {
      items.push_back({tr("dead"), [&](const QRectF& box) {
                         drawCross(painter, box.center() + QPointF{4, 0}, 4, theme().ink);
                       }});
    }
    if (lock.server) {
      items.push_back({tr("lease lost"), [&painter](const QRectF& box) {
                         fillRounded(painter, box, 3, theme().faint);
                         LanePainter::drawUnbacked(painter, box);
                       }});
    }
    return items;
  }
};

}  // namespace

void paintLegend(QPainter& painter, const QRectF& box, const Scene& scene) {
  std::vector<LegendItem> items = Legend::items(painter, scene);
  double width = -legendGap;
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
