#include "core/history/timeline.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/history/growth.h"

namespace locklab {
namespace {

constexpr std::size_t mostStrips = 4;

Activity activityOf(const WorkerState& worker) {
  if (worker.phase == Phase::Waiting)
    return worker.holds.empty() ? Activity::Waiting : Activity::Keeping;
  if (worker.phase == Phase::Unguarded) return Activity::Unguarded;
  return worker.holds.empty() ? Activity::Idle : Activity::Holding;
}

Trouble troubleOf(const WorkerState& worker) {
  if (worker.health == Health::Dead) return Trouble::Dead;
  if (worker.health == Health::Paused) return Trouble::Paused;
  return worker.cutFrom == ServerSet::None ? Trouble::None : Trouble::CutOff;
}

std::optional<Mark::Type> markOf(const Event& event) {
  using enum Mark::Type;
  if (event.kind == Kind::Granted) return event.value != 0 ? std::optional{Token} : std::nullopt;
  const auto status = event.as<Status>();
  if (event.purpose == Purpose::PrepareStock && status == Status::Ok) return WriteUncommitted;
  if (event.step == Step::Commit && status == Status::Ok) return Commit;
  if (readsStock(event))
    return status == Status::Ok       ? Read
           : status == Status::Fenced ? std::optional{ReadFenced}
                                      : std::nullopt;
  if (status == Status::Fenced) return WriteFenced;
  // A fenced write to ZooKeeper that is refused is looked into first.
  const bool goesOn = status == Status::Refused && event.purpose == Purpose::WriteStock;
  if (!writesStock(event) || maySendAgain(status) || goesOn) return {};
  if (inDoubt(status)) return WriteInDoubt;
  return status == Status::Ok ? Write : WriteRefused;
}

std::int32_t ownerNumber(const LockState& lock, const State& state) {
  if (lock.ownersEntry() == nullptr) return 0;
  return state.has(lock.owner()) ? number(lock.owner()) : -1;
}

}  // namespace

Timeline::Timeline(const RunHeader& header)
    : run_(header),
      hasServer_(header.lock.server.has_value()),
      lockServer_(header.lock.server.value_or(Server::Redis)),
      restartsAtOnce_(header.engine == "sim"),
      isSampled_(header.isSampled),
      namesHolders_(hasServer_ && header.lock.rule != OwnerRule::Counter),
      isShared_(!header.hasOneOwner()),
      hasStances_(header.hasNamedLocks() || header.scenario.hasNestedTakes()),
      initialStock_(header.scenario.stock),
      lanes_(header.scenario.workerCount),
      pending_(lanes_.size()),
      strips_(std::min(header.lockNames.size(), mostStrips)),
      stock_(initialStock_),
      expectedStock_(initialStock_) {}

void Timeline::add(const Event& event, const State& state) {
  if (openOutages_ > 0) endOutages(event);
  switch (event.kind) {
    case Kind::EntryRemoved: addRemoval(event, state); [[fallthrough]];
    case Kind::EntryCreated:
      updateStrip(event, state);
      updateLane(event.id.worker, event.at, state);
      return;
    case Kind::DataSet:
    case Kind::DataRemoved: return state.permits > 1 ? updateStrip(event, state) : void();
    case Kind::StockWritten:
    case Kind::StockSeen: stock_.set(event.at, state.stock); return;
    case Kind::FaultFired:
      faults_.push_back(event);
      if (event.as<FaultKind>() != FaultKind::RestartServer) return;
      outages_.push_back({faultIn(event).server.value_or(lockServer_), event.at,
                          restartsAtOnce_ ? event.at : Time::max()});
      openOutages_ += restartsAtOnce_ ? 0 : 1;
      return;
    default: break;
  }
  if (!state.has(event.worker)) return;

  updateLane(event.worker, event.at, state);
  followWakeUps(event, state);
  addOutcome(event, state);
  if (event.kind == Kind::Granted || endsAHold(event) || dropsHolds(event.kind))
    updateHolders(event, state);
  if (event.kind == Kind::Answered || event.kind == Kind::Granted) {
    addMark(event, state);
    expectedStock_.set(event.at, static_cast<std::int32_t>(initialStock_ - state.tally.sold));
  }
}

void Timeline::updateLane(WorkerId id, Time at, const State& state) {
  if (!state.has(id)) return;
  const WorkerState& worker = state[id];
  Lane& lane = lanes_[indexOf(id)];
  lane.activity.set(at, static_cast<std::int32_t>(activityOf(worker)));
  lane.trouble.set(at, static_cast<std::int32_t>(troubleOf(worker)));
  bool& hasLostIt = pending_[indexOf(id)].hasLostIt;
  hasLostIt = hasLostIt && worker.phase != Phase::Idle;
  const bool isUnbacked = !worker.holds.empty() && namesHolders_ &&
                          (hasLostIt || (!isSampled_ && !run_.lock.isForeign())) &&
                          !state.backs(id);
  lane.unbacked.set(at, isUnbacked ? 1 : 0);
  if (hasStances_) updateStance(id, at, worker);
}

void Timeline::updateStance(WorkerId id, Time at, const WorkerState& worker) {
  Track& track = lanes_[indexOf(id)].stance;
  const auto held = worker.holds | std::views::transform(&Hold::lock);
  const auto wanted = worker.phase == Phase::Waiting ? std::optional{worker.lock} : std::nullopt;
  if (const Stance& last = stances_[track.last()];
      last.wanted == wanted && std::ranges::equal(last.held, held))
    return;
  const auto [known, isNew] =
      stanceNumbers_.try_emplace({{std::from_range, held}, wanted}, stances_.size());
  if (isNew) stances_.push_back(known->first);
  track.set(at, known->second);
}

void Timeline::updateHolders(const Event& event, const State& state) {
  if (state[event.lock].isOverfull(state.permits)) overfull_.insert(event.lock);
  std::erase_if(overfull_, [&](LockId lock) { return !state[lock].isOverfull(state.permits); });
  std::size_t most = 0;
  for (const LockId lock : overfull_) most = std::max(most, state[lock].holders.size());
  overlap_.set(event.at, static_cast<std::int32_t>(most));
  if (state.permits > 1 && run_.lock.isForeign()) updateStrip(event, state);
  if (!isShared_ || state.permits > 1) return;
  for (auto&& [strip, lock] : std::views::zip(strips_, state.locks)) {
    const bool hasWriter = lock.writers > 0;
    strip.owner.set(
        event.at, hasWriter
                      ? number(std::ranges::find(lock.holders, Mode::Write, &Holder::mode)->worker)
                      : 0);
    strip.sharers.set(event.at, hasWriter ? 0 : static_cast<std::int32_t>(lock.holders.size()));
  }
}

void Timeline::updateStrip(const Event& event, const State& state) {
  if (indexOf(event.lock) >= strips_.size()) return;
  Strip& strip = strips_[indexOf(event.lock)];
  if (state.permits > 1)
    strip.sharers.set(event.at, state.permits - freePermits(state[event.lock], run_));
  if (!isShared_) strip.owner.set(event.at, ownerNumber(state[event.lock], state));
}

void Timeline::addOutcome(const Event& event, const State& state) {
  const auto mark = [&](Mark::Type type) {
    lanes_[indexOf(event.worker)].marks.push_back({event.at, 0, type});
  };
  if (std::exchange(turnedAway_, state.tally.turnedAway) != state.tally.turnedAway)
    mark(Mark::Type::TurnedAway);
  if (event.kind == Kind::GaveUp) mark(Mark::Type::GaveUp);
  if (event.kind == Kind::Abandoned) mark(Mark::Type::Abandoned);
}

void Timeline::addMark(const Event& event, const State& state) {
  std::vector<Mark>& marks = lanes_[indexOf(event.worker)].marks;
  // SELECT FOR UPDATE reads just before its grant, and that read belongs to the hold.
  if (event.kind == Kind::Granted && state[event.worker].read && !marks.empty())
    marks.back().at = event.at;
  if (const auto type = markOf(event)) pushTightly(marks, {event.at, event.value, *type});
}

void Timeline::addRemoval(const Event& event, const State& state) {
  const WorkerId owner = event.id.worker;
  if (!state.has(owner) || state.removed.empty()) return;
  pending_[indexOf(owner)].removed = itemOf(event);
  pending_[indexOf(owner)].hasLostIt = state[owner].isCurrent(event.id);
  pending_[indexOf(owner)].removedAt = event.at;
  if (!isOwnRelease(event)) {
    lanes_[indexOf(owner)].lostLeases.push_back(state.removed.back());
  }
}

void Timeline::followWakeUps(const Event& event, const State& state) {
  std::optional<std::size_t>& last = pending_[indexOf(event.worker)].wakeUp;
  if (event.kind == Kind::WatchFired && state[event.worker].phase == Phase::Waiting &&
      state.has(event.id.worker)) {
    const Pending& source = pending_[indexOf(event.id.worker)];
    last = wakeUps_.size();
    wakeUps_.push_back({source.removed.request == event.id ? source.removedAt : event.at, event.at,
                        event.id.worker, event.worker});
    return;
  }
  const bool calls = event.kind == Kind::Called && event.detail == 0;
  if (calls && event.purpose == Purpose::AwaitInProcess && hasServer_)
    lanes_[indexOf(event.worker)].latches.push_back(event.at);
  if (!last) return;
  WakeUp& wakeUp = wakeUps_[*last];
  if (calls || event.kind == Kind::Granted) wakeUp.wokeAt = std::min(wakeUp.wokeAt, event.at);
  if (event.kind == Kind::Slept) wakeUp.sleptAgainAt = event.at;
  if (event.kind == Kind::Slept || event.kind == Kind::Granted || event.kind == Kind::Died)
    last.reset();
}

const WakeUp* Timeline::wakeUpOf(WorkerId id, Time firedAt) const {
  const auto atOnce = std::ranges::equal_range(wakeUps_, firedAt, {}, &WakeUp::at);
  const auto found = std::ranges::find(atOnce, id, &WakeUp::to);
  return found == atOnce.end() ? nullptr : &*found;
}

void Timeline::endOutages(const Event& event) {
  // An answer that comes sooner may have left the server before its crash.
  constexpr Duration longestInFlight = 100ms;
  for (Outage& outage : outages_) {
    const bool isSurveyed = event.kind == Kind::StockSeen && event.since() >= outage.begin - 1us;
    const bool answers = event.kind == Kind::Answered && isAnswer(event.as<Status>()) &&
                         event.server == outage.server && !isOfTheSale(event) &&
                         !isLocal(event.purpose) && event.at > outage.begin + longestInFlight;
    if (outage.end != Time::max() || !(isSurveyed || answers)) continue;
    outage.end = event.at;
    --openOutages_;
  }
}

bool Timeline::isDown(Server server, Time time) const {
  return std::ranges::any_of(outages_, [&](const Outage& outage) {
    return outage.server == server && outage.begin <= time && time < outage.end;
  });
}

}  // namespace locklab
