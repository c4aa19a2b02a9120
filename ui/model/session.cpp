#include "ui/model/session.h"

#include <QScopedValueRollback>

#include "core/history/clicks.h"
#include "core/recording/recording_reader.h"
#include "core/run/run.h"
#include "core/scenario/errors.h"
#include "ui/model/kept_runs.h"
#include "ui/style/text.h"

namespace locklab::ui {
namespace {

constexpr qint64 readingMsAFrame = 30;
// Drawing competes for the processor with a live run that is limited only by that. So while
// events come at this rate, which no eye can follow, the window draws fewer frames.
constexpr std::size_t hurriedEventsAMs = 10;
constexpr auto hurriedFrame = 150ms;
constexpr Duration lookAhead = 100ms;
/// A stuck run has no next step.
constexpr Duration longestStep = 5s;

bool hasPersistentZnode(const State& state, WorkerId worker) {
  return std::ranges::any_of(state.entries(), [&](const Item& entry) {
    return entry.owner() == worker && entry.form == Form::Znode && entry.lease == Lease::None;
  });
}

}  // namespace

Session::Session(Runner& runner, Stage& stage) : runner_(runner), stage_(stage) {
  timer_.setTimerType(Qt::PreciseTimer);
  connect(&timer_, &QTimer::timeout, this, [this] {
    if (!held_) reader_ ? readOn() : takeNews();
  });
}

Session::~Session() = default;

void Session::preview(const Scenario& scenario) {
  show(std::make_shared<Document>(headerFor(scenario, "", "")));
}

void Session::setSimulates(bool simulates) {
  if (std::exchange(simulates_, simulates) != simulates) emit engineChanged();
}

void Session::run(const Scenario& scenario, bool interactive) {
  start({.scenario = scenario,
         .recordingPath = kept_runs::newPath(qs(scenario.recipe)).toStdString(),
         .interactive = interactive,
         .simulated = simulates_});
}

void Session::show(std::shared_ptr<const Document> document) {
  stage_.playhead().restart(false);
  stage_.show(std::move(document));
  const Time end = stage_.record().history().end();
  stage_.playhead().endLive(end);
  stage_.playhead().seek(end);
  setStatus(Status::Idle);
}

void Session::start(const Runner::Order& order) {
  if (!isIdle()) return;
  record_.reset();
  horizon_ = {};
  sinceFrame_.start();
  runner_.start(order);
  setStatus(Status::Starting);
}

void Session::openRecording(const std::string& path) {
  reader_ = std::make_unique<RecordingReader>(path);
  beforeOpening_ = stage_.sharedRecord();
  record_ = std::make_shared<Document>(reader_->header());
  record_->source = path;
  stage_.playhead().restart(false);
  stage_.show(record_);
  setStatus(Status::Opening);
}

void Session::stop() {
  if (status_ == Status::Opening) {
    reader_.reset();
    show(std::exchange(beforeOpening_, {}));
  } else if (!isIdle()) {
    runner_.stop();
    setStatus(Status::Stopping);
  }
}

void Session::stopThen(std::function<void()> next, QObject* context) {
  stop();
  if (isIdle()) return next();
  afterStop_ = std::move(next);
  afterStopContext_ = context != nullptr ? context : this;
}

bool Session::mayHit(Server server) const {
  return stage_.record().isSimulated() || !runner_.servers().contains(server);
}

bool Session::takesFaults() const {
  const Playhead& playhead = stage_.playhead();
  return status_ == Status::Running ||
         (isIdle() && (stage_.record().isSimulated() || liveRunsFork_) &&
          playhead.time() < playhead.end());
}

const State& Session::faultTarget() const {
  return stage_.record().isSimulated() || isIdle() ? stage_.scene().state
                                                   : stage_.record().history().latest();
}

void Session::inject(std::vector<Fault> faults) {
  if (!takesFaults() || faults.empty()) return;
  if (const Fault& first = faults.front();
      first.kind == FaultKind::Expire && hasPersistentZnode(faultTarget(), first.worker))
    return emit cannotExpire(first.worker);
  const Document& run = stage_.record();
  Playhead& playhead = stage_.playhead();
  if (!isIdle() && (!run.isSimulated() || playhead.time() == playhead.end())) {
    playhead.follow();
    for (const Fault& fault : faults) runner_.click(fault);
    return;
  }
  std::vector<Fault> clicks = clicksToReplay(run.history(), playhead.time());
  for (Fault& fault : faults) clicks.emplace_back(std::move(fault)).at = playhead.time();
  emit forkWanted(run.header().scenario, clicks);
}

void Session::stepForward(FindNext findNext) {
  Playhead& playhead = stage_.playhead();
  const std::optional<Time> next = findNext(stage_.record().history(), playhead.time());
  playhead.seek(next.value_or(playhead.end()));
  if (next || status_ != Status::Running || !stage_.record().isSimulated()) return;
  steppingFrom_ = playhead.time();
  findNext_ = findNext;
}

void Session::stepBack(FindNext findPrevious) {
  Playhead& playhead = stage_.playhead();
  playhead.seek(findPrevious(stage_.record().history(), playhead.time()).value_or(Time{}));
}

// Simulated time passes with the playhead, and stops when that does.
void Session::pace() {
  Playhead& playhead = stage_.playhead();
  const Duration passed{sinceFrame_.nsecsElapsed()};
  sinceFrame_.start();
  if (playhead.isMoving() || steppingFrom_ != playhead.time()) steppingFrom_.reset();
  if (playhead.isFollowing()) {
    // A run that cannot keep up is not left a debt to race through.
    horizon_ = std::clamp(horizon_, playhead.end() - lookAhead, playhead.end() + lookAhead) +
               std::chrono::duration_cast<Duration>(passed * playhead.speed());
  } else if (!steppingFrom_) {
    horizon_ = playhead.isMoving() ? playhead.time() + lookAhead : Time{};
  } else if (const auto next = findNext_(record_->history(), *steppingFrom_)) {
    playhead.seek(*next);
  } else {
    horizon_ = playhead.end() + lookAhead;
    if (horizon_ > *steppingFrom_ + longestStep) playhead.seek(playhead.end());
  }
  runner_.letRunTo(horizon_);
}

void Session::holdStill(const std::function<void()>& job) {
  const QScopedValueRollback hold{held_, true};
  job();
}

void Session::setStatus(Status status) {
  status_ = status;
  isIdle() ? timer_.stop() : timer_.start(Playhead::frame);
  emit statusChanged();
}

void Session::readOn() {
  try {
    QElapsedTimer clock;
    for (clock.start(); clock.elapsed() < readingMsAFrame;) {
      if (record_->readFrom(*reader_)) continue;
      reader_.reset();
      beforeOpening_.reset();
      return show(record_);
    }
    stage_.playhead().endLive(record_->history().end());
    stage_.refresh();
  } catch (const InputError& error) {
    stop();
    emit failed(error.what());
  }
}

void Session::takeNews() {
  Runner::News news = runner_.takeNews();
  Playhead& playhead = stage_.playhead();
  if (news.header) {
    record_ = std::make_shared<Document>(std::move(*news.header));
    playhead.restart(true);
    stage_.show(record_);
  }
  if (record_) {
    for (const Event& event : news.events) record_->append(event);
    const History& history = record_->history();
    if (news.ended) {
      record_->wall = news.wall;
      playhead.endLive(history.end());
    } else {
      playhead.extendTo(history.latest().ending ? history.end() : news.now);
    }
    if (record_->isSimulated() && !news.ended) pace();
    const bool hurried = !record_->isSimulated() && status_ == Status::Running &&
                         playhead.isFollowing() &&
                         news.events.size() > hurriedEventsAMs * timer_.interval();
    if (const auto frame = hurried ? hurriedFrame : Playhead::frame;
        timer_.intervalAsDuration() != frame)
      timer_.setInterval(frame);
    stage_.refresh();

    if (status_ == Status::Starting && history.size() > 0) setStatus(Status::Running);
    if (status_ == Status::Running && record_->isFull()) {
      stop();
      emit failed(tr("The run was stopped at %L1 events, the most that the window keeps.")
                      .arg(Document::mostLiveEvents));
    }
  }
  if (news.ended) setStatus(Status::Idle);
  if (!news.error.empty()) emit failed(qs(news.error));
  if (news.ended && afterStop_) {
    const auto next = std::exchange(afterStop_, {});
    if (afterStopContext_) next();
  }
}

}  // namespace locklab::ui
