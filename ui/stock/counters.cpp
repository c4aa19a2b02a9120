#include "ui/stock/counters.h"

#include <QCoreApplication>

#include "core/analysis/report.h"
#include "ui/style/paint.h"

namespace locklab::ui {
namespace {

constexpr double nameHeight = 16;

class Counters {
  Q_DECLARE_TR_FUNCTIONS(Counters)
 public:
  static std::array<Counter, 3> of(Panel panel, const Scene& scene) {
    const State& state = scene.state;
    const Analysis& analysis = scene.record.analysis();
    const Counter sold{QString::number(state.tally.sold), tr("sold"),
                       analysis.stock().verdictAt(scene.at) == Verdict::Violated};
    if (panel == Panel::Requests || (panel == Panel::Stock && !scene.scenario().usesStock())) {
      return {
          {{QString::number(state.tally.served()), tr("served")},
           {QString::number(state.tally.gaveUp), tr("gave up")},
           {QString::number(std::ranges::count(state.workers, Phase::Waiting, &WorkerState::phase)),
            tr("waiting")}}};
    }
    if (panel == Panel::Stock) {
      return {{{QString::number(scene.scenario().stock), tr("had")},
               sold,
               {QString::number(state.stock), tr("left")}}};
    }
    if (panel == Panel::Cost) {
      const QString cost = state.tally.sold == 0
                               ? "–"
                               : QString::number(share(state.commands, state.tally.sold), 'f', 0);
      return {{sold,
               {cost, tr("commands a sale")},
               {QString::number(toSeconds(scene.at), 'f', 1), tr("seconds")}}};
    }
    const double overtaken = share(analysis.fairness().overtakesUntil(scene.at), state.grants);
    return {
        {{QString::number(100 * overtaken, 'f', 0) + '%', tr("overtook")},
         {QString::number(share(state.wakeUps, state.releases), 'f', 1), tr("wake-ups a release")},
         sold}};
  }
};

}  // namespace

std::array<Counter, 3> countersOf(Panel panel, const Scene& scene) {
  return Counters::of(panel, scene);
}

void paintCounters(QPainter& painter, const QRectF& box, std::span<const Counter> counters,
                   int size) {
  const auto count = static_cast<double>(counters.size());
  const QPointF step = box.height() > box.width() ? QPointF{0, box.height() / count}
                                                  : QPointF{box.width() / count, 0};
  QRectF cell{box.topLeft(), box.bottomRight() - (count - 1) * step};
  for (const Counter& counter : counters)
    size = fontThatFits(counter.value, cell.width() - 6, size, 8, true).pixelSize();
  for (const Counter& counter : counters) {
    const double height = std::min(cell.height() - nameHeight, 1.15 * size);
    const QRectF digits{cell.left(), cell.center().y() - (height + nameHeight) / 2, cell.width(),
                        height};
    drawLine(painter, digits, counter.value,
             {sans(size, true), counter.isWrong ? theme().bad : theme().ink, Qt::AlignHCenter});
    // A long name takes the room that its short neighbours leave.
    const double beyond = step.x() / 6;
    drawLine(painter,
             {digits.left() - beyond, digits.bottom(), cell.width() + 2 * beyond, nameHeight},
             counter.name, {sans(12), theme().muted, Qt::AlignHCenter});
    cell.translate(step);
  }
}

}  // namespace locklab::ui
