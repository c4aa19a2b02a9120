#include "ui/window/fault_bar.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QPushButton>

#include "core/recipes/catalogue.h"
#include "ui/form/scenario_form.h"
#include "ui/style/widgets.h"

namespace locklab::ui {
namespace {

bool isAway(const WorkerState& worker) {
  return worker.health == Health::Paused || worker.health == Health::Dead;
}

}  // namespace

FaultBar::FaultBar(Session& session, Stage& stage, ScenarioForm& form)
    : session_(session), stage_(stage), form_(form) {
  auto* row = new QHBoxLayout{this};
  row->setContentsMargins({});
  row->setSpacing(6);
  kill_ = add(tr("✕ Kill holder"), "kill", tr("Crash the worker that holds the lock"), Qt::Key_K);
  pause_ = add(tr("Pause holder"), "pause",
               tr("Freeze the holder, pings included, until you resume it"), Qt::Key_P);
  resume_ = add(tr("Resume"), "resume",
                tr("Resume the paused workers, or if there are none, restart the dead"), Qt::Key_R);
  expire_ = add(tr("Expire now"), "expire",
                tr("End the lease of whoever the server names as owner"), Qt::Key_E);
  expiry_ =
      add("", "expiry",
          tr("Turn expiry on or off. A Redis key changes at once; existing znodes keep their kind"),
          Qt::Key_X);

  connect(kill_, &QPushButton::clicked, this,
          [this] { session_.inject(FaultKind::Kill, WorkerId::Holder); });
  connect(pause_, &QPushButton::clicked, this,
          [this] { session_.inject(FaultKind::Pause, WorkerId::Holder); });
  connect(resume_, &QPushButton::clicked, this, &FaultBar::resumeAll);
  connect(expire_, &QPushButton::clicked, this,
          [this] { session_.inject(FaultKind::Expire, present().owner()); });
  connect(expiry_, &QPushButton::clicked, this, &FaultBar::toggleExpiry);
  connect(&session, &Session::statusChanged, this, &FaultBar::refresh);
  connect(&stage, &Stage::changed, this, &FaultBar::refresh);
  connect(&form, &ScenarioForm::changed, this, &FaultBar::refresh);
}

QPushButton* FaultBar::add(const QString& text, const char* name, const QString& purpose,
                           Qt::Key key) {
  QPushButton* button = makeButton(text, name);
  explain(button, purpose, key);
  layout()->addWidget(button);
  return button;
}

// Between runs, the switch sets what the next run begins with.
bool FaultBar::expiry() const {
  return isRunning() ? present().expiry : form_.expiry();
}

void FaultBar::toggleExpiry() {
  if (isRunning()) {
    session_.inject(expiry() ? FaultKind::ExpiryOff : FaultKind::ExpiryOn);
  } else {
    form_.setExpiry(!expiry());
  }
}

void FaultBar::resumeAll() {
  const std::vector<WorkerState>& workers = present().workers;
  const bool anyPaused = std::ranges::count(workers, Health::Paused, &WorkerState::health) > 0;
  for (std::size_t i = 0; i < workers.size(); ++i) {
    if (workers[i].health == (anyPaused ? Health::Paused : Health::Dead))
      session_.inject(FaultKind::Resume, workerAt(i));
  }
}

void FaultBar::refresh() {
  const LockDesign lock = isRunning() || !form_.scenario() ? stage_.record().header().lock
                                                           : recipeOf(*form_.scenario()).lock;
  kill_->setEnabled(isRunning() && lock.rule != OwnerRule::NoLock);
  pause_->setEnabled(kill_->isEnabled());
  expire_->setEnabled(isRunning() && lock.server);
  resume_->setEnabled(isRunning() && std::ranges::any_of(present().workers, isAway));
  expiry_->setEnabled(lock.server && (isRunning() || session_.isIdle()));
  if (lock.server == Server::ZooKeeper) {
    expiry_->setText(expiry() ? tr("Expiry of new nodes: on") : tr("Expiry of new nodes: off"));
  } else {
    expiry_->setText(expiry() ? tr("Expiry: on") : tr("Expiry: off"));
  }
}

void FaultBar::showLaneMenu(WorkerId worker, QPoint globalPosition) {
  if (!isRunning()) return;
  const Health health = present()[worker].health;
  auto* menu = new QMenu{this};
  menu->setObjectName("laneMenu");
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const auto offer = [&](const QString& text, FaultKind kind, bool possible) {
    menu->addAction(text.arg(number(worker)), this, [=, this] { session_.inject(kind, worker); })
        ->setEnabled(possible);
  };
  offer(tr("Kill worker %1"), FaultKind::Kill, health != Health::Dead);
  offer(tr("Pause worker %1"), FaultKind::Pause, health == Health::Running);
  offer(health == Health::Dead ? tr("Restart worker %1") : tr("Resume worker %1"),
        FaultKind::Resume, isAway(present()[worker]));
  if (stage_.record().header().lock.server)
    offer(tr("Expire worker %1's lease"), FaultKind::Expire, true);
  menu->popup(globalPosition);
}

}  // namespace locklab::ui
