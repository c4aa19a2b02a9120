#include "core/run/run.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/run/director.h"
#include "core/run/sampler.h"
#include "core/run/validate.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

constexpr Duration longestWait = 20ms;
constexpr Duration joinPatience = 10s;
// Hand-overs pass through quiet moments too; only a longer quiet is worth the round trips.
constexpr Duration quietBeforeProbing = 50ms;

// A user who has asked to stop is not kept waiting for a server that has been silent this long.
constexpr Duration stopPatience = 700ms;
struct Cancelled {};

class Run {
 public:
  Run(const RunHeader& header, Engine& engine, Audience& audience)
      : header_(header), engine_(engine), audience_(audience) {
    if (header.isSampled) sampler_.emplace(header, state_, account_);
  }

  Report play() {
    audience_.begin(header_);
    try {
      observer_.beginSetUp();
      finishJobs();
      connectWorkers();
      checkSession();
      finish(audience_.wantsStop() ? Ending::Stopped : race());
    } catch (const Cancelled&) {
      abandon(Ending::Stopped, stopPatience);
    } catch (const std::runtime_error&) {
      abandon(Ending::Failed, longestSilence);
      throw;
    }
    return makeReport(header_, analysis_, state_, wall_);
  }

 private:
  void commit(const Event& event) {
    state_.apply(event);
    analysis_.add(event, state_);
    unshown_.push_back(event);
    if (sampler_ && sampler_->note(event)) observer_.expectChange();
    if (event.kind == Kind::StockWritten) lastStockWriteAt_ = event.at;
    if (event.kind == Kind::FaultFired && event.as<FaultKind>() == FaultKind::RestartServer &&
        header_.engine != "sim")
      downSince_ = event.at;
  }

  void takeEvents() {
    delivered_.clear();
    now_ = engine_.deliver(delivered_);
    for (Event& event : delivered_) {
      if (event.kind == Kind::StepReached) director_.reachStep(event);
      if (director_.mover().isInCharge()) director_.mover().note(event);
      if (event.kind == Kind::Probed) {
        if (event.value != probeRound_) continue;
        event.happenedSince(probedAt_);
      }
      account_.accept(event);
      if (header_.lock.isForeign() && !isEnding_) checkItems(event);
    }
  }

  // A recording with many more would be refused.
  void checkItems(const Event& event) {
    if (event.kind == Kind::Called && !isOfTheSale(event)) scriptsLine_ = event.line;
    const LockState& lock = state_[event.lock];
    const std::size_t most = 5'000 / state_.locks.size() + 3 * state_.workers.size();
    if (lock.entries.size() + lock.data.size() <= most) return;
    if (header_.lock.isDriven())
      throw SystemError(Error::tr("The library keeps more than {} keys, members or znodes.", most));
    header_.scenario.script->fail(
        scriptsLine_, Error::tr("the script keeps more than {} keys, members or znodes.", most));
  }

  void show() {
    audience_.show(unshown_, now_);
    unshown_.clear();
  }

  Duration wait(Duration longest) {
    const Duration waited = engine_.wait(longest);
    observer_.checkServers(waited);
    return waited;
  }

  bool isGivenUp() { return observer_.anyIsSilentFor(stopPatience) && audience_.wantsStop(); }

  void finishJobs() {
    while (!observer_.isIdle()) {
      wait(longestWait);
      if (isGivenUp()) throw Cancelled{};
    }
  }

  void connectWorkers() {
    for (std::size_t i = 0; i < state_.workers.size(); ++i) {
      engine_.signal({Signal::Type::Connect, workerAt(i)});
    }
    auto absent = std::ssize(state_.workers);
    for (Duration stalled{}; absent > 0 && !audience_.wantsStop();) {
      stalled += std::min(wait(longestWait), 5 * longestWait);
      takeEvents();
      const auto stillAbsent =
          std::ranges::count(state_.workers, Health::Absent, &WorkerState::health);
      if (std::exchange(absent, stillAbsent) != stillAbsent) stalled = 0s;
      // A driver that is silent is reported by its worker, with its last output.
      if (stalled < joinPatience * (header_.lock.isDriven() ? 20 : 1)) continue;
      throw SystemError(
          Error::tr("{} of {} workers could not connect. Each has two or more connections: use "
                    "fewer workers, or raise the server's limit (maxClientCnxns in ZooKeeper, "
                    "maxclients in Redis, "
                    "max_connections in MySQL).",
                    absent, state_.workers.size()));
    }
  }

  // With another timeout than it sets, a scenario would be another scenario.
  void checkSession() const {
    const Scenario& scenario = header_.scenario;
    const Duration granted = state_.grantedSession().value_or(scenario.session);
    const bool isSet =
        scenario.origins.contains("lock.session") || scenario.session != Scenario{}.session;
    if (!isSet || header_.lock.isDriven() ||
        toMilliseconds(granted) == toMilliseconds(scenario.session))
      return;
    refuse(scenario.origins, "lock.session",
           Error::tr("this scenario sets {0}, but your ZooKeeper grants {1}. Set it to {1} and "
                     "scale the other times to match, change {2} on the server, or leave the "
                     "address out to use a private server.",
                     toText(scenario.session), toText(granted),
                     granted > scenario.session ? "minSessionTimeout" : "maxSessionTimeout"));
  }

  Ending race() {
    const Time limit =
        header_.scenario.timeLimit.value_or(audience_.canClick() ? Time::max() : defaultTimeLimit);
    director_.begin();
    for (;;) {
      const Time due = std::min({limit, director_.nextDueAt(), observer_.nextSurveyAt()});
      const Duration untilClick = std::max(audience_.nextClickAt() - now_, Duration{});
      wait(std::min(std::clamp<Duration>(due - now_, 100us, longestWait), untilClick));
      takeEvents();
      for (const Fault& fault : audience_.takeClicks(now_)) director_.click(fault, now_);
      takeSurvey();
      director_.advance(now_);
      if (now_ >= observer_.nextSurveyAt()) observer_.beginSurvey(now_);
      show();

      if (!isOver()) {
        overAt_.reset();
      } else if (hasSeenTheLastChanges()) {
        return Ending::Finished;
      }
      if (analysis_.progress().isStuck() && !audience_.canClick()) return Ending::Stuck;
      if (now_ >= limit) return Ending::TimeLimit;
      if (audience_.wantsStop() || (audience_.stopsAfterMoves() && !director_.mover().isInCharge()))
        return Ending::Stopped;
    }
  }

  bool hasSeenTheLastChanges() {
    if (!overAt_) {
      overAt_ = now_;
      wall_ = engine_.wallTime();
    }
    return observer_.hasCaughtUpWith(*overAt_);
  }

  void takeSurvey() {
    // A write that the survey has seen may not be in the history yet.
    if (observer_.lastSurveyEndedAt() - director_.origin() > now_) return;
    std::optional<Survey> survey = observer_.takeSurvey(now_);
    if (!survey) return;
    const Sampler::Outcome outcome =
        sampler_ ? sampler_->reconcile(*survey, now_) : Sampler::Outcome{};
    // The first survey after a restart shows the history that the server answers again.
    const bool isBack = survey->since >= downSince_;
    if (isBack) downSince_ = Time::max();
    if ((survey->stock != state_.stock || isBack) && lastStockWriteAt_ < survey->since)
      commit(Event{.at = now_, .value = survey->stock, .kind = Kind::StockSeen}.happenedSince(
          survey->since));
    if (outcome.isUnchanged && !director_.mover().isInCharge())
      confirmStuck(*survey, outcome.isSilentlyHeld);
  }

  // Gathers the evidence that the progress check needs, when the run looks stuck.
  void confirmStuck(const Survey& survey, bool isSilentlyHeld) {
    const ProgressCheck& progress = analysis_.progress();
    if (now_ - progress.quietSince() < quietBeforeProbing || progress.isStuck() ||
        !progress.looksStuck(state_)) {
      return;
    }
    commit(Event{.at = now_, .value = isSilentlyHeld ? 1 : 0, .kind = Kind::Surveyed}.happenedSince(
        survey.since));
    // A round is left to finish, however far its workers are, unless a probe was lost.
    const bool roundIsOut = probedAt_ > progress.quietSince() && now_ - probedAt_ < probePatience_;
    if (progress.isStuck() || roundIsOut || header_.lock.isDriven()) return;
    probePatience_ = probedAt_ > progress.quietSince() ? 2 * probePatience_ : 1s;
    ++probeRound_;
    probedAt_ = now_;
    for (std::size_t i = 0; i < state_.workers.size(); ++i) {
      const WorkerState& worker = state_.workers[i];
      if (worker.health == Health::Running && worker.sleep == Sleep::UntilNotified) {
        engine_.signal({Signal::Type::Probe, workerAt(i), probeRound_});
      } else if (worker.health == Health::Running && header_.lock.isScripted()) {
        engine_.signal({Signal::Type::TakePosition, workerAt(i)});
      }
    }
  }

  bool isOver() const {
    if (!analysis_.progress().isOver(state_)) return false;
    if (!audience_.canClick()) return true;
    // The user may want to see a lease run out, or to bring a worker back.
    const auto isUnfinished = [&](const WorkerState& worker) {
      return worker.phase != Phase::Finished &&
             (worker.health == Health::Paused || worker.cutFrom != ServerSet::None ||
              header_.scenario.requests == unlimitedRequests);
    };
    const auto isExpiring = [&](const Item& entry) {
      // A deadline that has passed stays on the server until a worker looks at it.
      return state_.isExpiring(entry) &&
             (entry.lease != Lease::Deadline || now_ < state_.deadline(entry));
    };
    return std::ranges::none_of(state_.workers, isUnfinished) &&
           std::ranges::none_of(state_.entries(), isExpiring);
  }

  void finish(Ending ending) {
    if (ending != Ending::Finished) wall_ = engine_.wallTime();
    const Time decidedAt = ending == Ending::Finished ? Time{} : now_;
    engine_.halt();
    takeEvents();
    now_ = std::max(decidedAt, analysis_.end());
    account_.closeCalls(now_);

    // A survey that is under way may have read the stock before the last write.
    finishJobs();
    observer_.beginSurvey(now_);
    finishJobs();
    commit({.at = now_,
            .value = observer_.takeSurvey(now_)->stock,
            .kind = Kind::StockSeen,
            .detail = 1});
    end(ending);
    clearUp(longestSilence);
  }

  /// Leaves out the servers that have been silent this long.
  void clearUp(Duration silence) {
    if (!engine_.serversOutliveRun()) return;
    observer_.beginClearUp(silence);
    while (!observer_.isIdle() && !isGivenUp()) wait(longestWait);
  }

  void end(Ending ending) {
    commit(Event{.at = now_, .kind = Kind::RunEnded}.with(ending));
    show();
  }

  void abandon(Ending ending, Duration silence) {
    isEnding_ = true;
    engine_.halt();
    if (!state_.ending) {
      takeEvents();
      account_.closeCalls(now_);
      end(ending);
    }
    try {
      clearUp(silence);
    } catch (const SystemError&) {
      return;  // The first failure is the one to report.
    }
  }

  const RunHeader& header_;
  Engine& engine_;
  Audience& audience_;

  State state_{header_.scenario};
  Analysis analysis_{header_};
  Account account_{header_, state_, [this](const Event& event) { commit(event); }};
  std::optional<Sampler> sampler_;
  Observer observer_{header_, state_, account_, engine_};
  Director director_{header_, state_, engine_, observer_, account_};

  Time now_{};
  Time lastStockWriteAt_ = Time::min();
  Time downSince_ = Time::max();
  std::optional<Time> overAt_;
  Duration wall_{};
  std::vector<Event> delivered_;
  std::vector<Event> unshown_;
  std::int32_t probeRound_ = 0;
  Time probedAt_ = Time::min();
  Duration probePatience_{};
  std::int32_t scriptsLine_ = 1;
  bool isEnding_ = false;
};

}  // namespace

RunHeader headerFor(const Scenario& scenario, std::string engine, std::string runId) {
  RunHeader header{scenario, validate(scenario).lock, std::move(engine), std::move(runId)};
  header.scenario.store = storeOf(scenario);
  header.recipeSource = sourceOf(scenario);
  if (!recipeOf(scenario).has(RecipeInfo::SellsByItself)) header.requestSource = requestSource();
  return header;
}

Report play(const RunHeader& header, Engine& engine, Audience& audience) {
  return Run{header, engine, audience}.play();
}

}  // namespace locklab
