#include "ui/lesson/tour.h"

#include "core/history/steps.h"
#include "ui/style/language.h"

namespace locklab::ui {
namespace {

constexpr double labelMargin = 0.15;

}  // namespace

Tour::Tour(Session& session, Stage& stage, Viewport& viewport)
    : session_(session), stage_(stage), viewport_(viewport), glide_(stage) {
  connect(&session, &Session::statusChanged, this, &Tour::onStatusChanged);
  connect(&session, &Session::failed, this, [this](const QString& message) {
    if (!lesson_ || (slide() == Slide::Run && !runs_[partIndex()])) failure_ = message;
    emit changed();
  });
  // A run that was made on the other engine is no longer what was asked for.
  connect(&session, &Session::engineChanged, this, [this] {
    std::ranges::fill(runs_, nullptr);
    if (lesson_ && slide() == Slide::Run) goTo(position_);
  });
}

void Tour::open(Lesson lesson) {
  close();
  stops_ = outlineOf(lesson);
  session_.letLiveRunsFork(true);
  runs_.resize(lesson.parts.size());
  lesson_ = std::move(lesson);
  goTo(0);
}

void Tour::openShownRun() {
  close();
  const Document& run = stage_.record();
  shownRun_.panels = {Panel::Timeline};
  if (run.header().lock.server) shownRun_.panels.push_back(Panel::Server);
  if (!run.isJepsen()) shownRun_.panels.push_back(Panel::Stock);
  emit changed();
}

void Tour::close() {
  glide_.halt();
  if (waiting_) session_.stopThen([] {});
  lesson_.reset();
  session_.letLiveRunsFork(false);
  enlarged_.reset();
  isBlank_ = false;
  stops_ = {{Slide::Run}};
  position_ = 0;
  runs_.clear();
  prediction_.reset();
  revealed_ = waiting_ = started_ = false;
  failure_.clear();
}

void Tour::goTo(std::size_t position, bool atItsEnd) {
  glide_.halt();
  position_ = position;
  enlarged_.reset();
  waiting_ = slide() == Slide::Run;
  revealed_ = started_ = false;
  failure_.clear();
  session_.stopThen([this, atItsEnd] {
    if (waiting_) runs_[partIndex()] ? showRun(atItsEnd) : startRun();
  });
  emit changed();
}

void Tour::startRun() {
  Scenario scenario = part().scenario;
  scenario.title = say(part().title).toStdString();
  emit scenarioShown(scenario);
  session_.preview(scenario);
  started_ = true;
  session_.run(scenario, false);
}

void Tour::onStatusChanged() {
  if (started_ && session_.isIdle()) {
    started_ = waiting_ = false;
    if (stage_.record().history().latest().ending.value_or(Ending::Failed) <= Ending::TimeLimit) {
      runs_[partIndex()] = stage_.sharedRecord();
      viewport_.fitAll(labelMargin);
      stage_.playhead().seek({});
    } else {
      failure_ = tr("The run was stopped.");
    }
  }
  emit changed();
}

void Tour::showRun(bool atItsEnd) {
  emit scenarioShown(runs_[partIndex()]->header().scenario);
  session_.show(runs_[partIndex()]);
  viewport_.fitAll(labelMargin);
  if (!atItsEnd) stage_.playhead().seek({});
  waiting_ = false;
  revealed_ = atItsEnd;
  emit changed();
}

bool Tour::canStep() const {
  const Playhead& playhead = stage_.playhead();
  return showsRun() &&
         (session_.isIdle() ? playhead.time() < playhead.end() : !playhead.isFollowing());
}

void Tour::next() {
  if (isBlank_) return toggleBlank();
  if (waiting_) return;
  if (!failure_.isEmpty()) {
    if (!session_.simulates()) session_.setSimulates(true);
    if (!waiting_) runOrStop();
  } else if (!lesson_ && session_.isIdle() && !stage_.scene().hasBegun()) {
    runOrStop();
  } else if (canStep()) {
    session_.isIdle() ? glide_.forward() : session_.stepForward(stepAfter);
  } else if (showsRun() && !revealed_) {
    toggleVerdict();
  } else if (position_ + 1 < stops_.size()) {
    goTo(position_ + 1);
  } else if (lesson_) {
    emit finished();
  }
}

QString Tour::nextName() const {
  if (waiting_) return {};
  if (!failure_.isEmpty()) return session_.simulates() ? tr("Run") : tr("Simulate it");
  if (!lesson_ && session_.isIdle() && !stage_.scene().hasBegun()) return tr("Run");
  if (canStep()) return tr("Step");
  if (showsRun() && !revealed_) return tr("Reveal");
  if (position_ + 1 == stops_.size()) return lesson_ ? tr("Next lesson") : QString{};
  const Stop& coming = stops_[position_ + 1];
  if (coming.slide == Slide::Diff) return tr("See the fix");
  if (coming.slide != Slide::Run)
    return coming.slide == Slide::Answer ? tr("Explain") : tr("Side by side");
  return lesson_->parts[coming.part].isFix ? tr("Try the fix")
         : position_ == 0                  ? tr("Run")
                                           : tr("Next run");
}

void Tour::back() {
  if (isBlank_) return toggleBlank();
  if (revealed_) {
    toggleVerdict();
  } else if (showsRun() && stage_.playhead().time() > 0s) {
    session_.isIdle() ? glide_.back() : session_.stepBack(stepBefore);
  } else if (position_ > 0) {
    goTo(position_ - 1, true);
  }
}

void Tour::jumpTo(Time time) {
  glide_.halt();
  stage_.playhead().seek(time);
}

bool Tour::isForked() const {
  return lesson_ && showsRun() && runs_[partIndex()] && runs_[partIndex()] != stage_.sharedRecord();
}

void Tour::returnToOwnRun() {
  if (!isForked()) return;
  session_.stopThen([this, time = stage_.playhead().time()] {
    showRun(false);
    jumpTo(std::min(time, stage_.playhead().end()));
  });
}

void Tour::toggleBlank() {
  isBlank_ = !isBlank_;
  emit changed();
}

void Tour::enlargeNext() {
  if (slide() != Slide::Run) return;
  const std::vector<Panel>& all = part().panels;
  const auto next = std::find_if(enlarged_ ? std::ranges::find(all, *enlarged_) + 1 : all.begin(),
                                 all.end(), isPicture);
  enlarged_ = next == all.end() ? std::nullopt : std::optional{*next};
  emit changed();
}

std::vector<Panel> Tour::panels() const {
  return enlarged_ ? std::vector{*enlarged_} : part().panels;
}

void Tour::predict(std::size_t choice) {
  if (slide() != Slide::Question || choice >= lesson_->choices.size()) return;
  prediction_ = choice;
  emit changed();
}

void Tour::toggleVerdict() {
  revealed_ = showsRun() && !revealed_;
  emit changed();
}

void Tour::playOrPause() {
  Playhead& playhead = stage_.playhead();
  if (!showsRun()) return;
  if (session_.isIdle()) return glide_.playOrPause();
  playhead.isMoving() ? playhead.pause() : playhead.play();
}

void Tour::runOrStop() {
  if (!session_.isIdle()) return session_.stop();
  if (!lesson_) {
    failure_.clear();
    revealed_ = false;
    emit runWanted();
  } else if (slide() == Slide::Run) {
    runs_[partIndex()].reset();
    goTo(position_);
  }
}

}  // namespace locklab::ui
