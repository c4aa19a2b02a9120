#include "core/analysis/request_log.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace locklab {
namespace {

void endStalls(RequestLog& log, Stall::Type type, Time at) {
  for (Stall& stall : log.stalls) {
    if (stall.type == type) stall.to = std::min(stall.to, at);
  }
}

void noteCut(RequestLog& log, ServerSet servers, Time at) {
  const auto goesOn = [&](const Stall& stall) {
    return stall.type == Stall::Type::Partition && stall.to > at && stall.servers == servers;
  };
  if (std::ranges::any_of(log.stalls, goesOn)) return;
  endStalls(log, Stall::Type::Partition, at);
  if (servers != ServerSet::None)
    log.stalls.push_back({.type = Stall::Type::Partition, .from = at, .servers = servers});
}

void beginRequest(RequestLog& log, const Event& event) {
  std::erase_if(log.stalls, [&](const Stall& stall) { return stall.to <= event.at; });
  RequestLog next;
  next.beganAt = event.at;
  next.clockOffset = log.clockOffset;
  next.stalls = std::move(log.stalls);
  static_cast<TakeLog&>(next) = {{event.worker, event.id.serial}, event.lock, event.at};
  log = std::move(next);
}

void beginTake(RequestLog& log, const Event& event) {
  TakeLog& take = log;
  log.others.push_back(std::exchange(take, {event.id, event.lock, event.at}));
}

// A request with one take keeps its log, which a new entry brings up to date.
void startOver(RequestLog& log, const Event& event) {
  if (log.others.empty()) return;
  log.others.clear();
  static_cast<TakeLog&>(log) = {event.id, event.lock, event.at};
}

void noteCall(RequestLog& log, const Event& call) {
  if (call.step == Step::Renew) log.renewedAt = call.at;
  if (call.detail != 0) return;
  if (call.step == Step::Release && log.step == Step::Acquire)
    log.gaveBack = log.nodesWon >= redlockMajority;
  if (call.step != log.step) log.nodesWon = 0;
  log.calledAt = call.at;
  log.purpose = call.purpose;
  log.step = call.step;
  log.isAnswered = false;
  log.hasQueued = log.hasQueued || blocks(call.purpose);
  if (TakeLog* take = call.step == Step::Release ? log.takeWith(call.id) : nullptr)
    take->hasSentRelease = true;
  if (writesStock(call) || call.purpose == Purpose::PrepareStock) log.writeSentAt = call.at;
}

void noteAnswer(RequestLog& log, const Event& answer) {
  const auto status = answer.as<Status>();
  if (status == Status::Unanswered) return;
  const bool renews = answer.step == Step::Renew;
  if (status == Status::ConnectionLost) {
    log.stalls.push_back({Stall::Type::LostCall, renews ? log.renewedAt : log.calledAt, answer.at,
                          ServerSet::None | answer.server});
  }
  if (renews) return;
  log.isAnswered = true;
  if (readsStock(answer) && status == Status::Ok) log.readAt = answer.at;
  if (answer.step != Step::Acquire) return;
  if (answer.purpose == Purpose::Look) log.seen = answer.id;
  if (status == Status::Ok && log.nodesWon < redlockNodes) ++log.nodesWon;
  log.triedInDoubt = log.triedInDoubt || status == Status::ConnectionLost;
  log.timedOutAfter = status == Status::TimedOut ? answer.at - log.calledAt : 0s;
}

}  // namespace

const TakeLog* RequestLog::takeWith(RequestId take) const {
  if (take == id) return this;
  const auto other = std::ranges::find(others, take, &TakeLog::id);
  return other == others.end() ? nullptr : &*other;
}

RequestLog RequestLog::at(const TakeLog& take) const {
  RequestLog view = *this;
  if (take.id == id) return view;
  std::swap(static_cast<TakeLog&>(view), *view.takeWith(take.id));
  std::ranges::sort(view.others, {}, [](const TakeLog& other) { return other.id.serial; });
  return view;
}

std::optional<RequestLog> RequestLog::on(LockId which) const {
  const TakeLog* chosen = nullptr;
  const auto consider = [&](const TakeLog& take) {
    if (take.lock == which && (chosen == nullptr || (!chosen->lost && take.lost))) chosen = &take;
  };
  std::ranges::for_each(others, consider);
  consider(*this);
  return chosen == nullptr ? std::nullopt : std::optional{at(*chosen)};
}

RequestLogs::RequestLogs(Scenario scenario, const LockDesign& lock)
    : scenario_(std::move(scenario)),
      isForeign_(lock.isForeign()),
      logs_(scenario_.workerCount),
      ttls_(std::from_range, scenario_.workloads() | std::views::transform(&Workload::ttl)),
      lastRemoved_(logs_.size()) {}

void RequestLogs::add(const Event& event, const State& state) {
  switch (event.kind) {
    case Kind::EntryCreated: noteCreation(event, state); [[fallthrough]];
    case Kind::EntryRenewed: return noteLease(event, state);
    case Kind::EntryRemoved: return noteRemoval(event, state);
    case Kind::FaultFired: return noteFault(event);
    default:
      if (state.has(event.worker)) addToRequest(logs_[indexOf(event.worker)], event);
  }
}

void RequestLogs::addToRequest(RequestLog& log, const Event& event) {
  switch (event.kind) {
    case Kind::RequestBegan: return beginRequest(log, event);
    case Kind::TakeBegan: return beginTake(log, event);
    case Kind::StartedOver: return startOver(log, event);
    case Kind::DriverFailed: log.releasedAt = std::min(log.releasedAt, event.at); break;
    case Kind::GaveUp:
    case Kind::ReleaseBegan:
      if (TakeLog* take = log.takeWith(event.id)) take->releasedAt = event.at;
      break;
    case Kind::Abandoned: log.wasAbandoned = true; break;
    case Kind::Called: return noteCall(log, event);
    case Kind::Answered: return noteAnswer(log, event);
    case Kind::Slept:
      log.sleptInDoubt = log.triedInDoubt;
      log.blockedAt = std::min(log.blockedAt, event.at);
      break;
    case Kind::Granted: log.grantedAt = event.at; break;
    case Kind::WorkBegan: log.workBeganAt = event.at; break;
    case Kind::ClockJumped: log.clockOffset = 1ms * event.value; break;
    case Kind::Paused: log.stalls.push_back({Stall::Type::Pause, event.at}); break;
    case Kind::Resumed: return endStalls(log, Stall::Type::Pause, event.at);
    case Kind::CutOff: return noteCut(log, static_cast<ServerSet>(event.value), event.at);
    case Kind::Delayed:
      endStalls(log, Stall::Type::Delay, event.at);
      if (const Duration extra = 1us * event.value - scenario_.workloadOf(event.worker).latency;
          extra > 0s)
        log.stalls.push_back({.type = Stall::Type::Delay, .from = event.at, .extra = extra});
      break;
    case Kind::Died:
      if (!log.hasEnded) deaths_.try_emplace({log.id.worker, log.id.serial}, Death{event.at, log});
      // Its next life is told afresh what still holds for it.
      log.stalls.clear();
      log.clockOffset = {};
      break;
    case Kind::RequestEnded: log.hasEnded = true; break;
    default: break;
  }
}

void RequestLogs::noteFault(const Event& event) {
  const auto kind = event.as<FaultKind>();
  if (endsALease(kind)) expiredAt_[event.worker] = event.at;
  if (kind == FaultKind::Failover) failoverAt_ = event.at;
  if (kind == FaultKind::Failover || kind == FaultKind::RestartServer) serverFaultAt_ = event.at;
}

void RequestLogs::noteCreation(const Event& event, const State& state) {
  if (!state.has(event.id.worker)) return;
  RequestLog& log = logs_[indexOf(event.id.worker)];
  if (event.worker == WorkerId::None && event.at >= failoverAt_ &&
      event.id.serial <= lastRemoved_[indexOf(event.id.worker)])
    broughtBack_ = event.id;
  TakeLog* take = log.takeWith(event.id);
  if (take == nullptr) return;
  take->entryClockOffset = log.clockOffset;
  // A request that has started over is granted the lock afresh.
  if (take == &log && state[log.id.worker].phase == Phase::Waiting)
    log.grantedAt = log.releasedAt = log.workBeganAt = Time::max();
  if (event.worker != WorkerId::None) take->triedInDoubt = take->sleptInDoubt = false;
  if (take->lost && state[event.lock].backs(event.id)) take->lost.reset();
}

void RequestLogs::noteLease(const Event& event, const State& state) {
  if (!isForeign_ || !state.has(event.id.worker)) return;
  TakeLog* take = logs_[indexOf(event.id.worker)].takeWith(event.id);
  if (take == nullptr || event.as<Lease>() != Lease::Ttl) return;
  constexpr Duration rounding = 5ms;
  const Time end = event.at + 1ms * event.value;
  const bool isByAnother = state.has(event.worker) && event.worker != event.id.worker;
  if (!isByAnother) take->leaseEnd = end;
  const bool isCut = take->leaseEnd != Time::max() && end + rounding < take->leaseEnd;
  take->leaseCutBy = isCut ? event.worker : WorkerId::None;
}

void RequestLogs::noteRemoval(const Event& event, const State& state) {
  const WorkerId owner = event.id.worker;
  if (!state.has(owner) || state.removed.empty()) return;
  std::uint32_t& lastRemoved = lastRemoved_[indexOf(owner)];
  lastRemoved = std::max(lastRemoved, event.id.serial);

  TakeLog* take = logs_[indexOf(owner)].takeWith(event.id);
  const auto how = event.as<Removal>();
  if (isOwnRelease(event)) return;
  // Of several entries, the one that counts is the one that cost the majority.
  if (take == nullptr || take->lost || state[event.lock].backs(event.id)) return;
  const Item& entry = state.removed.back().entry;
  // A script may hand the lock over by taking a waiter out of its queue.
  const bool isOfAWaiter = take->grantedAt == Time::max() && take->blockedAt != Time::max();
  if (isForeign_ && how == Removal::Released && isOfAWaiter) return;
  LostLock lost{entry, likelyTimeOf(state.removed.back()), how,
                entry.lease == Lease::Session ? state.leaseLength(entry) : ttlOf(owner),
                serverFaultAt_ >= entry.ttlAskedAt};
  if (state.has(event.worker)) {
    const RequestLog remover = (*this)[event.worker].on(event.lock).value_or(RequestLog{});
    lost.remover = event.worker;
    lost.removerWasWaiting = remover.grantedAt == Time::max();
    lost.removerHadLostItsOwn = remover.lost != nullptr;
    lost.removerHadSeenIt = remover.seen == event.id;
    lost.removerClockOffset = remover.clockOffset;
  }
  take->lost = std::make_shared<const LostLock>(lost);
}

// Where the lab samples, it learns of a removal only at its next look.
Time RequestLogs::likelyTimeOf(const RemovedEntry& removed) const {
  const Item& entry = removed.entry;
  const auto expired = expiredAt_.find(entry.owner());
  if ((removed.cause == Removal::ExpiredByFault || removed.cause == Removal::RemovedByFault) &&
      expired != expiredAt_.end())
    return expired->second;
  if ((removed.cause == Removal::ServerLostIt || removed.cause == Removal::ConnectionDropped) &&
      serverFaultAt_ >= entry.ttlAskedAt)
    return serverFaultAt_;
  // A deadline in the value was worked out as the call was sent.
  if (removed.cause == Removal::Expired && entry.lease != Lease::Session)
    return std::min(
        removed.at,
        (entry.lease == Lease::Deadline ? entry.ttlAskedAt : entry.ttlSetAt) + entry.ttl);
  return removed.at;
}

const RequestLogs::Death* RequestLogs::deathIn(RequestId id) const {
  // They go by the id of the last take that was begun.
  const auto death = deaths_.lower_bound({id.worker, id.serial});
  return death != deaths_.end() && death->second.request.takeWith(id) != nullptr ? &death->second
                                                                                 : nullptr;
}

bool RequestLogs::wasBroughtBack(const Item& entry) const {
  return entry.id.request == broughtBack_;
}

}  // namespace locklab
