#include "ui/window/fault_menu.h"

#include "core/run/validate.h"
#include "ui/style/text.h"

namespace locklab::ui {

using enum FaultKind;

FaultMenu::FaultMenu(QWidget* parent, Session& session, const Document& run, WorkerId worker)
    : QMenu(parent), session_(session), scenario_(run.header().scenario), worker_(worker) {
  setObjectName(worker == WorkerId::None ? "serverMenu" : "laneMenu");
  setAttribute(Qt::WA_DeleteOnClose);
  if (!session.takesFaults()) {
    addAction(tr("Faults need a run that is going on"))->setEnabled(false);
  } else if (worker == WorkerId::None) {
    offerForServers();
  } else {
    offerForWorker(session.faultTarget()[worker]);
  }
}

QAction* FaultMenu::offer(QMenu& menu, const QString& text, Fault fault, bool enabled) {
  fault.worker = worker_;
  if (!canApply(fault, scenario_)) return nullptr;
  QAction* action = menu.addAction(text, this, [this, fault] { session_.inject(fault); });
  action->setEnabled(enabled);
  return action;
}

void FaultMenu::offerForWorker(const WorkerState& state) {
  const int id = number(worker_);
  const bool alive = state.health != Health::Dead;
  offer(*this, tr("Kill worker %1").arg(id), {Kill}, alive);
  offer(*this, tr("Pause worker %1").arg(id), {Pause}, state.health == Health::Running);
  offer(*this, tr("Cut worker %1 off").arg(id), {Partition},
        alive && state.cutFrom != ServerSet::All);
  offer(*this, (alive ? tr("Resume worker %1") : tr("Restart worker %1")).arg(id), {Resume},
        state.health != Health::Running || state.cutFrom != ServerSet::None);
  addSeparator();
  offer(*this, tr("Expire its lease"), {Expire});
  offer(*this, tr("Delete its lock by hand"), {Remove}, state.entries > 0);
  offer(*this, tr("Abandon its request, with no release"), {Abandon}, state.isInARequest());
  offer(*this, tr("Drop its connections"), {Disconnect}, alive);
  offer(*this, tr("Kill its whole process"), {KillProcess}, alive);
  addSeparator();

  QMenu& cut = *addMenu(tr("Cut it off only from"));
  ServerSet used = ServerSet::None | scenario_.store;
  for (const Server server : recipeOf(scenario_).lock.servers()) used = used | server;
  for (std::size_t i = 0; i < serverNames.size(); ++i) {
    const auto server = static_cast<Server>(i);
    if (contains(used, server))
      offer(cut, qs(nameOf(server)), {.kind = Partition, .from = ServerSet::None | server},
            !contains(state.cutFrom, server));
  }
  offerLosses();
  offerLatencies(state);
  QMenu& clock = *addMenu(tr("Move its clock"));
  for (const Duration by : std::initializer_list<Duration>{1min, 5s, -5s, -1min}) {
    offer(clock, (by > 0s ? tr("%1 ahead") : tr("%1 back")).arg(rough(std::chrono::abs(by))),
          {.kind = ClockJump, .by = by});
  }
}

void FaultMenu::offerLosses() {
  for (const auto& [kind, name] : {std::pair{LoseRequest, tr("Lose its next request at")},
                                   {LoseReply, tr("Lose its next reply at")}}) {
    QMenu& steps = *addMenu(name);
    for (const Step step : stepsOf(scenario_))
      offer(steps, qs(nameOf(step)), {.kind = kind, .before = step});
  }
}

void FaultMenu::offerLatencies(const WorkerState& state) {
  const Duration now =
      state.latencyUs ? 1us * *state.latencyUs : scenario_.workloadOf(worker_).latency;
  QMenu& latency = *addMenu(tr("Latency"));
  for (const int milliseconds : {0, 1, 5, 20, 100, 500}) {
    QAction* choice = offer(latency, tr("%1 ms each way").arg(milliseconds),
                            {.kind = Delay, .by = 1ms * milliseconds - now});
    choice->setCheckable(true);
    choice->setChecked(now == 1ms * milliseconds);
  }
}

void FaultMenu::offerForServers() {
  if (!std::ranges::all_of(recipeOf(scenario_).lock.servers(),
                           [this](Server server) { return session_.mayHit(server); }))
    return addAction(tr("These faults need a private server, and would not touch yours"))
        ->setEnabled(false);
  for (const Server server : recipeOf(scenario_).lock.servers()) {
    offer(*this, tr("Crash and restart %1").arg(qs(nameOf(server))),
          {.kind = RestartServer, .server = server});
  }
  offer(*this, tr("Cut the replica off"), {CutReplica});
  offer(*this, tr("Fail over to the replica"), {Failover});
  if (isEmpty()) addAction(tr("This recipe keeps no lock on a server"))->setEnabled(false);
}

}  // namespace locklab::ui
