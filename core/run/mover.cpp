#include "core/run/mover.h"

#include <algorithm>

#include "core/scenario/move.h"

namespace locklab {
namespace {

// A dropped connection is back by then, and has its watches again.
constexpr Duration restAfterADrop = 60ms;
constexpr Duration slowestAnswer = 3s;

}  // namespace

Mover::Mover(const RunHeader& run, const State& state, Engine& engine, Account& account, Fire fire)
    : state_(state),
      engine_(engine),
      account_(account),
      fire_(std::move(fire)),
      isInCharge_(run.scenario.moves.has_value()) {
  if (!isInCharge_) return;
  moves_ = *run.scenario.moves;
  standing_.resize(state.workers.size());
  // Leases and blocking calls run on the servers' own time, of which the moves must take little.
  for (const Workload& workload : run.scenario.workloads()) {
    shortestTtl_ = std::min(shortestTtl_, workload.ttl);
    pace_ = std::clamp<Duration>(workload.patience.value_or(workload.ttl) / 100, 1ms, pace_);
  }
  restUntil_ = pace_;
}

void Mover::note(const Event& event) {
  const bool comesToRest = event.kind == Kind::Stood || event.kind == Kind::Slept ||
                           event.kind == Kind::Finished || event.kind == Kind::Died;
  if (!comesToRest) return;
  standing_[indexOf(event.worker)] =
      event.kind == Kind::Stood ? std::optional{event.step} : std::nullopt;
  if (awaited_ == event.worker) awaited_ = WorkerId::None;
  const Duration sleep = 1ms * event.value;
  const bool polls = event.kind == Kind::Slept && event.as<Sleep>() == Sleep::UntilRetry &&
                     isAPollsPause(sleep, shortestTtl_);
  restUntil_ = std::max(restUntil_, event.at + pace_ + (polls ? sleep : 0s));
}

void Mover::advance(Time now) {
  if (!isInCharge_ || now < restUntil_) return;
  if (awaited_ != WorkerId::None) {
    if (isOverdue(now)) miss(next_ - 1, now);
  } else if (passing_ > 0s) {
    signalAll(Signal::Type::AdvanceClock, toMilliseconds(std::exchange(passing_, {})));
    restUntil_ = now + pace_;
  } else if (next_ == moves_.size()) {
    letGo();
  } else if (isReadyFor(moves_[next_])) {
    make(moves_[next_++], now);
  } else if (const std::size_t index = indexOf(moves_[next_].worker);
             standing_[index] || state_.workers[index].health == Health::Dead ||
             state_.workers[index].phase == Phase::Finished || isOverdue(now)) {
    miss(next_, now);
  }
}

bool Mover::isReadyFor(const Move& move) const {
  if (!makesTheCall(move.type)) return true;
  const std::optional<Step>& step = standing_[indexOf(move.worker)];
  return step && move.step.value_or(*step) == step;
}

bool Mover::isOverdue(Time now) const {
  return now > restUntil_ + slowestAnswer + shortestTtl_ / 2;
}

void Mover::make(const Move& move, Time now) {
  const std::optional<FaultKind> fault = faultOf(move.type);
  const bool drops = fault && fault != FaultKind::Kill;
  passing_ = move.time;
  restUntil_ = now + move.time + (drops ? restAfterADrop : pace_);
  if (move.type == Move::Type::Wait) return;

  std::optional<Step>& step = standing_[indexOf(move.worker)];
  const WorkerState& worker = state_[move.worker];
  if (fault)
    fire_(
        {.kind = fault, .worker = move.worker, .before = losesACall(*fault) ? step : std::nullopt},
        now);
  if (makesTheCall(move.type)) {
    step.reset();
    awaited_ = move.worker;
    engine_.signal({Signal::Type::Proceed, move.worker});
  } else if (move.type == Move::Type::GiveUp) {
    // Only the server can end a call that blocks.
    if (worker.openCalls > 0) awaited_ = move.worker;
    engine_.signal({Signal::Type::EndPatience, move.worker});
  } else if (move.type == Move::Type::Kill && worker.health != Health::Dead) {
    awaited_ = move.worker;
  }
}

void Mover::miss(std::size_t index, Time now) {
  Event missed{.at = now,
               .worker = moves_[index].worker,
               .value = static_cast<std::int32_t>(index),
               .kind = Kind::MoveMissed};
  account_.accept(missed);
  letGo();
}

void Mover::letGo() {
  isInCharge_ = false;
  signalAll(Signal::Type::RunFree);
}

void Mover::signalAll(Signal::Type type, std::int32_t value) {
  for (std::size_t i = 0; i < standing_.size(); ++i) engine_.signal({type, workerAt(i), value});
}

}  // namespace locklab
