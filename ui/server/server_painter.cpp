#include "ui/server/server_painter.h"

#include "core/analysis/report.h"
#include "core/history/names.h"
#include "ui/server/lock_rows.h"
#include "ui/server/znode_painter.h"
#include "ui/style/paint.h"
#include "ui/style/text.h"

namespace locklab::ui {
namespace {

class ServerPainter {
  Q_DECLARE_TR_FUNCTIONS(ServerPainter)
 public:
  ServerPainter(QPainter& painter, const QRectF& box, const Scene& scene)
      : painter_(painter),
        box_(box.adjusted(1, 1, -1, -1)),
        scene_(scene),
        state_(scene.state),
        card_(painter, scene) {}

  void paint() {
    // A short box, as on a projector, is all needed for the lock.
    const bool hasManyZnodes =
        scene_.header().lock.server == Server::ZooKeeper && scene_.scenario().workerCount > 3;
    const bool roomy = box_.height() >= (hasManyZnodes ? 345 : 270);
    if (roomy) drawLine(painter_, takeBottom(18), cost(), {sans(12), theme().muted});
    const std::optional<Server> server = scene_.header().lock.server;
    if (server && scene_.header().lock.rule != OwnerRule::Majority &&
        scene_.timeline().isDown(*server, scene_.at)) {
      const QRectF banner = takeTop(EntryCard::slimHeight);
      fillRounded(painter_, banner, 6, theme().badWash, QPen{withAlpha(theme().bad, 0.35)});
      drawLine(painter_, banner, tr("Down: all connections have dropped"),
               {sans(12, true), theme().bad, Qt::AlignHCenter});
    }
    const bool showsStock = scene_.scenario().usesStock() && (roomy || !server);
    if (state_.locks.size() > 1) {
      if (showsStock) card_.paintStock(takeBottom(EntryCard::slimHeight));
      return LockRows{painter_, scene_}.paintAll(box_);
    }
    if (state_.permits > 1)
      LockRows{painter_, scene_}.paintPermits(takeTop(LockRows::permitsHeight));
    if (server == Server::ZooKeeper) {
      if (showsStock) card_.paintStock(takeBottom(EntryCard::slimHeight));
      ZnodePainter{painter_, box_, scene_}.paint();
      return;
    }
    if (roomy) drawLine(painter_, takeTop(22), names(), {mono(13), theme().ink});
    if (scene_.header().lock.rule == OwnerRule::Majority) {
      paintNodes();
    } else if (scene_.header().lock.rule == OwnerRule::Counter) {
      card_.paintVacant(
          takeTop(EntryCard::slimHeight),
          tr("The count is %1, and names nobody.").arg(freePermits(lock_, scene_.header())));
    } else if (!scene_.header().hasOneOwner() && !isAScriptsMutex()) {
      paintLeases();
    } else if (server) {
      paintEntry();
    }
    if (showsStock) card_.paintStock(takeTop(EntryCard::slimHeight));
    if (scene_.header().lock.rule == OwnerRule::NoLock) {
      paintWorkers(Phase::Unguarded, tr("Selling, with no lock: %1"));
    } else {
      paintWorkers(Phase::Waiting, isQueue_ ? tr("In the queue, first on top: %1")
                                            : tr("Waiting for the lock: %1"));
    }
  }

 private:
  static constexpr double gap = 8;
  static constexpr double mostCrowdRows = 5;

  QRectF takeTop(double height) {
    const QRectF taken{box_.left(), box_.top(), box_.width(), height};
    box_.setTop(taken.bottom() + gap);
    return taken;
  }

  QRectF takeBottom(double height) {
    const QRectF taken{box_.left(), box_.bottom() - height, box_.width(), height};
    box_.setBottom(taken.top() - gap);
    return taken;
  }

  /// What the run's names begin with.
  QString names() const {
    if (lockPrefixOf(scene_.header()).empty()) return tr("The library's keys");
    const std::string runId = scene_.header().runId.empty() ? "…" : scene_.header().runId;
    return qs(prefixOn(scene_.header().lock.server.value_or(scene_.scenario().store), runId)) + "*";
  }

  static bool isQueued(const WorkerState& worker) { return worker.isQueued(); }

  /// A queue in its order, and after it the other workers by number. Only the first `count` are.
  void sort(std::vector<WorkerId>& ids, std::size_t count) const {
    std::ranges::partial_sort(
        ids, ids.begin() + static_cast<std::ptrdiff_t>(count), {}, [&](WorkerId id) {
          return std::pair{isQueued(state_[id]) ? state_[id].watched->at : Time::max(), id};
        });
  }

  std::vector<WorkerId> allWorkers() const {
    std::vector<WorkerId> ids(state_.workers.size());
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = workerAt(i);
    return ids;
  }

  bool isAmong(const WorkerState& worker, Phase phase) const {
    return isQueue_ ? isQueued(worker) : worker.phase == phase;
  }

  void paintNodes() {
    QRectF node = takeTop(EntryCard::fullHeight + 8);
    node.setWidth((node.width() + 5) / redlockNodes - 5);
    for (std::int32_t i = 1; i <= redlockNodes; ++i, node.translate(node.width() + 5, 0))
      card_.paintNode(node, i);
    const WorkerId owner = lock_.owner();
    drawLine(
        painter_, takeTop(16),
        state_.has(owner)
            ? tr("Worker %1 has %2 of the 5 nodes.").arg(number(owner)).arg(state_[owner].entries)
            : tr("Nobody has a majority."),
        {sans(12, true), theme().ink});
  }

  QString cost() const {
    QString commands =
        tr("%1 commands a request").arg(share(state_.commands, state_.tally.started), 0, 'f', 1);
    const std::optional<Server> server = scene_.header().lock.server;
    if (!server) return commands;
    const double overtaken =
        share(scene_.record.analysis().fairness().overtakesUntil(scene_.at), state_.grants);
    const QString wakeUps =
        tr("%1 wake-ups a release").arg(share(state_.wakeUps, state_.releases), 0, 'f', 1);
    return tr("%1 · %2% overtaken")
        .arg(server != Server::ZooKeeper ? commands : wakeUps)
        .arg(100 * overtaken, 0, 'f', 0);
  }

  /// Whether a script's keys fit the card of a mutex.
  bool isAScriptsMutex() const {
    return scene_.header().lock.isForeign() && !scene_.header().isShared() &&
           !scene_.scenario().hasReaders() && lock_.entries.size() <= 1;
  }

  QString vacancy() const {
    return scene_.header().lock.isForeign() ? tr("No key is a worker's.") : tr("The lock is free.");
  }

  void paintEntry() {
    const QRectF box = takeTop(EntryCard::fullHeight);
    if (!lock_.entries.empty()) {
      card_.paint(box, lock_.entries.front());
    } else if (!state_.removed.empty() && scene_.glowOf(state_.removed.back().at) > 0) {
      card_.paintRemoved(box, state_.removed.back());
    } else {
      card_.paintVacant(box, vacancy());
    }
  }

  // The room depends on the scenario alone, so that what is below does not jump.
  void paintLeases() {
    constexpr double step = EntryCard::slimHeight + 4;
    const int most = state_.permits > 1 ? state_.permits : scene_.scenario().workerCount - 1;
    const int rows =
        std::clamp(static_cast<int>(box_.height() * 0.55 / step), 1, std::max(most, 1));
    QRectF row = takeTop(rows * step - 4);
    row.setHeight(EntryCard::slimHeight);
    if (lock_.entries.empty()) return card_.paintVacant(row, vacancy());
    for (int i = 0; i < std::min<std::int64_t>(rows, std::ssize(lock_.entries));
         ++i, row.translate(0, step)) {
      const bool isRest = i + 1 == rows && rows > 1 && std::ssize(lock_.entries) > rows;
      isRest ? card_.paintVacant(row, tr("and %1 more").arg(std::ssize(lock_.entries) - i))
             : card_.paint(row, lock_.entries[i]);
    }
  }

  QString noteOn(const WorkerState& worker, WorkerId id) const {
    if (worker.health == Health::Paused) return tr("paused");
    if (worker.cutFrom != ServerSet::None && worker.health == Health::Running) return tr("cut off");
    if (worker.health == Health::Dead) return tr("dead");
    if (worker.hasAbandoned) return tr("abandoned its request");
    if (worker.hasUncommitted) return tr("has written, and not committed");
    if (worker.phase == Phase::Finished) return tr("done");
    if (worker.phase == Phase::Idle || worker.phase == Phase::Releasing) return tr("idle");
    if (worker.phase == Phase::Holding && state_.permits > 1) return tr("works");
    if (worker.read && worker.mode == Mode::Read)
      return tr("read %1, and will read again").arg(*worker.read);
    if (worker.read > 0)
      return tr("read %1, and will write %2").arg(*worker.read).arg(*worker.read - 1);
    if (worker.phase != Phase::Waiting) return tr("reads the stock");
    const Duration waited = scene_.at - scene_.timeline().lane(id).activity.spanAt(scene_.at).begin;
    const QString how = worker.sleep == Sleep::UntilRetry      ? tr("has polled for %1 s")
                        : worker.sleep == Sleep::InLibrary     ? tr("has waited %1 s")
                        : worker.sleep && worker.openCalls > 0 ? tr("has been blocked for %1 s")
                        : worker.sleep                         ? tr("has slept for %1 s")
                                                               : tr("has waited %1 s");
    return how.arg(toSeconds(waited), 0, 'f', 1);
  }

  /// A row for each worker if there is room, else a crowd of badges for those in the phase.
  void paintWorkers(Phase phase, const QString& heading) {
    const auto count = std::ranges::count_if(
        state_.workers, [&](const WorkerState& worker) { return isAmong(worker, phase); });
    drawLine(painter_, takeTop(18), heading.arg(count), {sans(12), theme().muted});
    const double height = std::min(46.0, box_.height() / scene_.scenario().workerCount);
    if (height < 24) return paintCrowd(phase);

    QRectF row{box_.topLeft(), QSizeF{box_.width(), height * 0.85}};
    std::vector<WorkerId> workers = allWorkers();
    sort(workers, workers.size());
    for (const WorkerId id : workers) {
      const bool active = isAmong(state_[id], phase);
      fillRounded(painter_, row, 6, active ? withAlpha(colourOf(id), 0.12) : theme().ground);
      const QRectF badge = drawBadge(painter_, {row.left() + 10, row.center().y()}, id, 19);
      drawLine(painter_, {QPointF{badge.right() + 7, row.top()}, row.bottomRight()},
               noteOn(state_[id], id), {sans(12), active ? theme().ink : theme().muted});
      row.translate(0, height);
    }
  }

  void paintCrowd(Phase phase) {
    std::vector<WorkerId> workers = allWorkers();
    std::erase_if(workers, [&](WorkerId id) { return !isAmong(state_[id], phase); });
    const QSizeF cell{badgeWidth(workerAt(state_.workers.size() - 1), 16) + 3, 19};
    const auto columns = static_cast<std::size_t>(std::max(1.0, box_.width() / cell.width()));
    const auto rows =
        static_cast<std::size_t>(std::clamp(box_.height() / cell.height(), 0.0, mostCrowdRows));
    if (rows == 0) return;
    const std::size_t shown =
        workers.size() <= rows * columns ? workers.size() : (rows - 1) * columns;
    sort(workers, shown);
    for (std::size_t i = 0; i < shown; ++i) {
      const std::size_t row = i / columns;
      const QPointF corner{box_.left() + static_cast<double>(i % columns) * cell.width(),
                           box_.top() + static_cast<double>(row) * cell.height()};
      drawBadge(painter_, corner + QPointF{0, cell.height() / 2}, workers[i], 16);
    }
    if (shown == workers.size()) return;
    drawLine(painter_,
             {box_.left(), box_.top() + static_cast<double>(rows - 1) * cell.height(), box_.width(),
              cell.height()},
             tr("and %1 more").arg(workers.size() - shown), {sans(12), theme().muted});
  }

  QPainter& painter_;
  /// The room that is left.
  QRectF box_;
  const Scene& scene_;
  const State& state_;
  /// Where there is only one.
  const LockState& lock_ = state_.locks.front();
  EntryCard card_;
  bool isQueue_ = std::ranges::any_of(state_.workers, isQueued);
};

}  // namespace

QString serverHeading(const RunHeader& header) {
  if (header.lock.rule == OwnerRule::Majority)
    return QCoreApplication::translate("ServerPainter", "Five Redis nodes");
  return qs(productName(header.lock.server.value_or(header.scenario.store)));
}

void paintServer(QPainter& painter, const QRectF& box, const Scene& scene) {
  ServerPainter{painter, box, scene}.paint();
}

}  // namespace locklab::ui
