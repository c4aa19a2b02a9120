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

  static QString owner(const RunHeader& run, const State& state, LockId which) {
    const LockState& lock = state[which];
    if (state.permits > 1)
      return tr("Free permits: %1 of %2.").arg(freePermits(lock, run)).arg(state.permits);
    if (!run.hasOneOwner())
      return tr("Readers: %1. Writers: %2.")
          .arg(std::ssize(lock.holders) - lock.writers)
          .arg(lock.writers);
    if (lock.ownersEntry() == nullptr) return tr("The server names no owner.");
    if (!state.has(lock.owner())) return tr("The lock was taken from outside the lab.");
    const Health health = state[lock.owner()].health;
    return (health == Health::Dead ? tr("The server names worker %1, which is dead, as owner.")
            : health == Health::Paused
                ? tr("The server names worker %1, which is paused, as owner.")
                : tr("The server names worker %1 as owner."))
        .arg(number(lock.owner()));
  }

  static QStringList lane(const RunHeader& run, const State& state, WorkerId id) {
    const Texts& texts = *run.texts;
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
    for (const Hold& hold : worker.holds) {
      if (run.hasNamedLocks())
        lines << tr("It holds %1.").arg(qs(run.lockNames[indexOf(hold.lock)]));
    }
    if (run.hasNamedLocks() && worker.phase == Phase::Waiting)
      lines << tr("It waits for %1.").arg(qs(run.lockNames[indexOf(worker.lock)]));
    if (worker.mode == Mode::Read) lines << tr("It is a reader.");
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
        worker.phase == Phase::Waiting || (worker.phase == Phase::Holding && !state.backs(id));
    if (run.lock.server && blocked) lines << owner(run, state, worker.lock);
    return lines;
  }
};

}  // namespace

QString describeLaneAt(const RunRecord& record, WorkerId worker, Time time, Time end) {
  Cursor cursor{record.history()};
  const State& state = cursor.moveTo(time);
  const Lane& lane = record.timeline().lane(worker);
  const Track& track = state[worker].health == Health::Dead ? lane.trouble : lane.activity;
  return (Tooltip::lane(record.header(), state, worker) << Tooltip::extent(track.spanAt(time), end))
      .join('\n');
}

QString describeOwnerAt(const RunRecord& record, LockId lock, Time time, Time end) {
  Cursor cursor{record.history()};
  const Strip& strip = record.timeline().strips()[indexOf(lock)];
  const Track& track = strip.sharers.spanAt(time).last != 0 ? strip.sharers : strip.owner;
  return Tooltip::owner(record.header(), cursor.moveTo(time), lock) + '\n' +
         Tooltip::extent(track.spanAt(time), end);
}

}  // namespace locklab::ui
