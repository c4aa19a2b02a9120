#include "ui/window/fault_bar.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "core/recipes/catalogue.h"
#include "ui/form/scenario_form.h"
#include "ui/style/keys.h"
#include "ui/style/widgets.h"

namespace locklab::ui {
namespace {

bool isHeldUp(const WorkerState& worker) {
  return worker.health == Health::Paused ||
         (worker.health == Health::Running && worker.cutFrom != ServerSet::None);
}

bool isAway(const WorkerState& worker) {
  return isHeldUp(worker) || worker.health == Health::Dead;
}

}  // namespace

FaultBar::FaultBar(Session& session, Stage& stage, ScenarioForm& form)
    : session_(session), stage_(stage), form_(form) {
  auto* row = new QHBoxLayout{this};
  row->setContentsMargins({});
  row->setSpacing(6);
  row->addWidget(makeLabel(tr("Holder:"), "caption"));
  kill_ = add(tr("✕ Kill"), "kill", tr("Crash the worker that holds the lock"), Qt::Key_K);
  pause_ = add(tr("Pause"), "pause", tr("Freeze the holder, pings included, until you resume it"),
               Qt::Key_P);
  cutOff_ = add(tr("Cut off"), "cutOff",
                tr("Let the holder run on with nothing crossing its links, until you resume it"),
                Qt::Key_C);
  resume_ = add(tr("Resume"), "resume",
                tr("Resume and reconnect the paused and cut-off workers, or if there are none, "
                   "restart the dead"),
                Qt::Key_R);
  expire_ = add(tr("Expire"), "expire", tr("End the lease of whoever the server names as owner"),
                Qt::Key_E);
  expiry_ = add(
      "", "expiry",
      tr("Turn expiry on or off. A key or row changes at once; existing znodes keep their kind"),
      Qt::Key_X);

  connect(kill_, &QPushButton::clicked, this,
          [this] { session_.inject(Fault{FaultKind::Kill, victim()}); });
  connect(pause_, &QPushButton::clicked, this,
          [this] { session_.inject(Fault{FaultKind::Pause, victim()}); });
  connect(cutOff_, &QPushButton::clicked, this,
          [this] { session_.inject(Fault{FaultKind::Partition, victim()}); });
  connect(resume_, &QPushButton::clicked, this, &FaultBar::resumeAll);
  connect(expire_, &QPushButton::clicked, this,
          [this] { session_.inject(Fault{FaultKind::Expire, owner()}); });
  connect(expiry_, &QPushButton::clicked, this, &FaultBar::toggleExpiry);
  connect(&session, &Session::statusChanged, this, &FaultBar::refresh);
  connect(&stage, &Stage::changed, this, &FaultBar::refresh);
  connect(&stage.playhead(), &Playhead::changed, this, &FaultBar::refresh);
  connect(&form, &ScenarioForm::changed, this, &FaultBar::refresh);
}

QPushButton* FaultBar::add(const QString& text, const char* name, const QString& purpose,
                           Qt::Key key) {
  QPushButton* button = makeButton(text, name);
  // A lesson has the keys without the buttons, so nobody can see there that one is disabled.
  QAction* action = explain(button, purpose, key);
  action->disconnect(button);
  connect(action, &QAction::triggered, this, [this, button] {
    button->isEnabled() ? button->click() : emit session_.faultRefused(whyNot(button));
  });
  layout()->addWidget(button);
  return button;
}

// With no lock, the nearest thing to a holder is a worker between its read and its write.
WorkerId FaultBar::victim() const {
  if (stage_.record().header().lock.rule != OwnerRule::NoLock) return WorkerId::Holder;
  const std::vector<WorkerState>& workers = present().workers;
  const auto seller = std::ranges::find(workers, Phase::Unguarded, &WorkerState::phase);
  return seller == workers.end() ? WorkerId::None : workerAt(seller - workers.begin());
}

WorkerId FaultBar::owner() const {
  const auto taken = std::ranges::find_if(present().locks, &LockState::ownersEntry);
  return taken == present().locks.end() ? WorkerId::None : taken->owner();
}

QString FaultBar::whyNot(const QPushButton* button) const {
  if (!isRunning()) return tr("A fault needs a moment before the end of a run.");
  if (button == resume_) return tr("No worker is paused, cut off or dead.");
  if (button == expire_ || button == expiry_) return tr("This recipe has no lease.");
  return tr("Nobody holds the lock at this moment.");
}

// Between runs, the switch sets what the next run begins with.
bool FaultBar::expiry() const {
  return isRunning() ? present().expiry : form_.expiry();
}

void FaultBar::toggleExpiry() {
  if (isRunning()) {
    session_.inject(Fault{expiry() ? FaultKind::ExpiryOff : FaultKind::ExpiryOn});
  } else {
    form_.setExpiry(!expiry());
  }
}

void FaultBar::resumeAll() {
  const std::vector<WorkerState>& workers = present().workers;
  const bool anyHeldUp = std::ranges::any_of(workers, isHeldUp);
  std::vector<Fault> faults;
  for (std::size_t i = 0; i < workers.size(); ++i) {
    if (anyHeldUp ? isHeldUp(workers[i]) : isAway(workers[i]))
      faults.push_back({FaultKind::Resume, workerAt(i)});
  }
  session_.inject(std::move(faults));
}

void FaultBar::refresh() {
  for (QPushButton* button : {kill_, pause_, cutOff_, resume_, expire_}) {
    if (!isRunning()) button->setEnabled(false);
  }
  if (!isRunning() && !form_.scenario()) return;
  const RecipeInfo& recipe =
      recipeOf(isRunning() ? stage_.record().header().scenario : *form_.scenario());
  const LockDesign& lock = recipe.lock;
  // Where time stands still between two holds, a click would only fork the run for nothing.
  const bool noHolder =
      (stage_.record().isSimulated() || session_.isIdle()) && !stage_.playhead().isMoving() &&
      (lock.rule == OwnerRule::NoLock ? victim() : present().holder()) == WorkerId::None;
  kill_->setEnabled(isRunning() && !noHolder);
  pause_->setEnabled(kill_->isEnabled());
  cutOff_->setEnabled(kill_->isEnabled());
  expire_->setEnabled(isRunning() && lock.server && lock.rule != OwnerRule::Counter);
  resume_->setEnabled(isRunning() && std::ranges::any_of(present().workers, isAway));
  expiry_->setEnabled(recipe.has(RecipeInfo::Expires) && (isRunning() || session_.isIdle()));
  if (lock.server == Server::ZooKeeper) {
    expiry_->setText(expiry() ? tr("Expiry of new nodes: on") : tr("Expiry of new nodes: off"));
  } else {
    expiry_->setText(expiry() ? tr("Expiry: on") : tr("Expiry: off"));
  }
}

}  // namespace locklab::ui
