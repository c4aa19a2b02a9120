#include "ui/timeline/tooltip.h"

#include "core/history/names.h"
#include "ui/style/text.h"

namespace locklab::ui {
namespace {

class Tooltip {
  Q_DECLARE_TR_FUNCTIONS(Tooltip)
 public:
  static QString extent(const Track::Piece& span, Time end) {
    return tr("From %1, for %2.")
        .arg(qs(momentText(span.begin)), rough(std::min(span.end, end) - span.begin));
  }

  static QString owner(const State& state) {
    if (state.ownersEntry() == nullptr) return tr("The server names no owner.");
    if (!state.has(state.owner())) return tr("The lock was taken from outside the lab.");
    const Health health = state[state.owner()].health;
    return (health == Health::Dead ? tr("The server names worker %1, which is dead, as owner.")
            : health == Health::Paused
                ? tr("The server names worker %1, which is paused, as owner.")
                : tr("The server names worker %1 as owner."))
        .arg(number(state.owner()));
  }

  static QStringList lane(const State& state, const Texts& texts, WorkerId id, bool hasServer) {
    const WorkerState& worker = state[id];
    QStringList lines;
    if (worker.health == Health::Dead) return {tr("Worker %1 is dead.").arg(number(id))};
    switch (worker.phase) {
      case Phase::Waiting: lines << tr("Worker %1 waits for the lock.").arg(number(id)); break;
      case Phase::Holding: lines << tr("Worker %1 holds the lock.").arg(number(id)); break;
      case Phase::Unguarded:
        lines << tr("Worker %1 is selling, with no lock.").arg(number(id));
        break;
      case Phase::Finished: return {tr("Worker %1 is done.").arg(number(id))};
      default: lines << tr("Worker %1 is idle.").arg(number(id));
    }
    if (worker.health == Health::Paused) lines << tr("It is paused.");
    if (worker.cutFrom != ServerSet::None) lines << tr("It is cut off.");
    if (worker.phase == Phase::Holding && worker.token != 0)
      lines << tr("Its fencing token is %1.").arg(worker.token);
    if (worker.read && worker.phase != Phase::Idle)
      lines << tr("It read a stock of %1.").arg(*worker.read);
    if (worker.watched && state.has(worker.watched->item.request.worker) && !worker.isQueued()) {
      lines << tr("It watches %1, which is worker %2's.")
                   .arg(qs(shortName(texts[worker.watched->name])))
                   .arg(number(worker.watched->item.request.worker));
    }
    const bool blocked =
        worker.phase == Phase::Waiting || (worker.phase == Phase::Holding && state.owner() != id);
    if (hasServer && blocked) lines << owner(state);
    return lines;
  }
};

}  // namespace

QString describeLaneAt(const RunRecord& record, WorkerId worker, Time time, Time end) {
  Cursor cursor{record.history()};
  const State& state = cursor.moveTo(time);
  const Lane& lane = record.timeline().lane(worker);
  const Track& track = state[worker].health == Health::Dead ? lane.trouble : lane.activity;
  return (Tooltip::lane(state, record.texts(), worker, record.header().lock.server.has_value())
          << Tooltip::extent(track.spanAt(time), end))
      .join('\n');
}

QString describeOwnerAt(const RunRecord& record, Time time, Time end) {
  Cursor cursor{record.history()};
  return Tooltip::owner(cursor.moveTo(time)) + '\n' +
         Tooltip::extent(record.timeline().owner().spanAt(time), end);
}

}  // namespace locklab::ui
