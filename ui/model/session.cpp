#include "ui/model/session.h"

#include "core/recipes/catalogue.h"
#include "ui/style/text.h"

namespace locklab::ui {
namespace {

// About 3 GB.
constexpr std::size_t mostEvents = 50'000'000;

}  // namespace

Session::Session(Runner& runner, Stage& stage) : runner_(runner), stage_(stage) {
  timer_.setInterval(Playhead::frame);
  timer_.setTimerType(Qt::PreciseTimer);
  connect(&timer_, &QTimer::timeout, this, &Session::takeNews);
}

void Session::preview(const Scenario& scenario) {
  stage_.playhead().restart(false);
  stage_.show(std::make_shared<RunRecord>(RunHeader{scenario, recipeOf(scenario).lock}));
}

void Session::start(const Scenario& scenario) {
  if (status_ != Status::Idle) return;
  record_.reset();
  runner_.start(scenario);
  timer_.start();
  setStatus(Status::Starting);
}

void Session::stop() {
  if (status_ == Status::Idle) return;
  runner_.stop();
  setStatus(Status::Stopping);
}

void Session::inject(FaultKind kind, WorkerId worker) {
  if (status_ != Status::Running) return;
  stage_.playhead().follow();
  runner_.click({.kind = kind, .worker = worker});
}

void Session::setStatus(Status status) {
  status_ = status;
  emit statusChanged();
}

void Session::takeNews() {
  Runner::News news = runner_.takeNews();
  Playhead& playhead = stage_.playhead();
  if (news.header) {
    record_ = std::make_shared<RunRecord>(std::move(*news.header));
    playhead.restart(true);
    stage_.show(record_);
  }
  if (record_) {
    for (const Event& event : news.events) record_->append(event);
    const History& history = record_->history();
    if (news.ended) {
      playhead.endLive(history.end());
    } else {
      playhead.extendTo(history.latest().ending ? history.end() : news.now);
    }
    stage_.refresh();

    if (status_ == Status::Starting && history.size() > 0) setStatus(Status::Running);
    if (status_ == Status::Running && history.size() >= mostEvents) {
      stop();
      emit failed(
          tr("The run was stopped at %L1 events, the most that the window keeps.").arg(mostEvents));
    }
  }
  if (!news.ended) return;
  timer_.stop();
  setStatus(Status::Idle);
  if (!news.error.empty()) emit failed(qs(news.error));
}

}  // namespace locklab::ui
