#include "ui/compare/study_session.h"

#include "ui/style/text.h"

namespace locklab::ui {

StudySession::StudySession(Runner& runner) : session_(runner, stage_) {
  connect(&session_, &Session::failed, this, [this](const QString& message) {
    givenUp_ = true;
    emit failed(message);
  });
  // Deferred, so that a failure, which is told after the end of its run, is known.
  connect(&session_, &Session::statusChanged, this, [this] {
    if (session_.isIdle()) QTimer::singleShot(0, this, &StudySession::onTrialEnded);
  });
}

void StudySession::start(const Study& study) {
  if (isBusy()) return;
  trials_ = planTrials(study);
  next_ = 0;
  givenUp_ = false;
  runs_ = std::make_shared<ComparedRuns>(study);
  startTrial();
}

void StudySession::cancel() {
  givenUp_ = true;
  session_.stop();
}

void StudySession::startTrial() {
  const Trial& trial = trials_[next_];
  const Study& study = runs_->study();
  QStringList doing{qs(trial.scenario.recipe)};
  if (study.sweep) doing << qs(study.sweep->key + " = " + study.sweep->values[trial.point]);
  if (study.rounds > 1) doing << tr("round %1 of %2").arg(trial.round + 1).arg(study.rounds);
  session_.start({.scenario = trial.scenario, .interactive = false, .simulated = simulated_});
  emit progressed(
      static_cast<int>(next_), static_cast<int>(trials_.size()),
      trial.warmUp ? tr("Warming up the server…") : tr("Running %1…").arg(doing.join(", ")));
}

void StudySession::onTrialEnded() {
  if (!givenUp_) runs_->add(trials_[next_], stage_.sharedRecord());
  if (!givenUp_ && ++next_ < trials_.size()) return startTrial();
  const auto runs = std::exchange(runs_, {});
  emit ended(givenUp_ ? nullptr : runs);
}

}  // namespace locklab::ui
