#include "core/history/state.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace locklab {
namespace {

constexpr std::size_t removedKept = 3;

void endWait(WorkerState& worker, Phase next) {
  worker.phase = next;
  worker.sleep.reset();
  worker.isBlocked = false;
}

void followCode(WorkerState& worker, const Event& event) {
  if (event.kind == Kind::RequestEnded || event.kind == Kind::Joined) worker.line = 0;
  // An answer belongs to the line of its call, and a call made aside is not the request's.
  const bool aside = event.step == Step::Renew || (event.kind == Kind::Called && event.detail != 0);
  if (event.line == 0 || event.kind == Kind::Answered || aside) return;
  worker.line = event.line;
  worker.isSelling = isOfTheSale(event) || event.kind == Kind::Granted ||
                     event.kind == Kind::Served || event.kind == Kind::WorkBegan ||
                     event.kind == Kind::ReleaseBegan;
}

}  // namespace

std::optional<Outcome> outcomeOf(const Event& event) {
  if (event.kind != Kind::Answered) return {};
  const auto status = event.as<Status>();
  if (status == Status::Fenced) return Outcome::Fenced;
  if (readsStock(event) && status == Status::Ok && event.value <= 0 && event.mode == Mode::Write)
    return Outcome::SoldOut;
  if (!writesStock(event)) return {};
  if (status == Status::Ok) return Outcome::Sold;
  if (inDoubt(status)) return Outcome::InDoubt;
  if (event.purpose == Purpose::TakeFromStock && status == Status::Refused) return Outcome::SoldOut;
  return {};
}

const Hold* WorkerState::holdOn(LockId which) const {
  const auto hold = std::ranges::find(holds, which, &Hold::lock);
  return hold == holds.end() ? nullptr : &*hold;
}

bool WorkerState::isBlockedByPartition() const {
  if (cutFrom == ServerSet::None) return false;
  if (nodeNumber(server) == 0) return contains(cutFrom, server) && (openCalls > 0 || sleep);
  // Calls to Redlock's nodes time out, so only a waiter that can reach no majority is blocked.
  std::int32_t reachable = 0;
  for (std::int32_t node = 1; node <= redlockNodes; ++node)
    reachable += contains(cutFrom, redlockNode(node)) ? 0 : 1;
  return phase == Phase::Waiting && reachable < redlockMajority;
}

bool WorkerState::maySilentlyHold() const {
  return strandedSerial != 0 ||
         (sleep == Sleep::UntilAnswered && (health == Health::Paused || isBlockedByPartition()));
}

State::State(const Scenario& scenario)
    : workers(scenario.workerCount),
      locks(scenario.lockNames().size()),
      permits(scenario.permits),
      stock(scenario.stock),
      expiry(scenario.expiry) {}

void State::apply(const Event& event) {
  switch (event.kind) {
    case Kind::EntryCreated: createEntry(event); break;
    case Kind::EntryRenewed:
    case Kind::DataSet: locks[indexOf(event.lock)].setItem(event); break;
    case Kind::EntryRemoved: removeEntry(event); break;
    case Kind::DataRemoved: removeData(event); break;
    case Kind::StockWritten:
    case Kind::StockSeen: stock = event.value; break;
    case Kind::FaultFired:
      if (flipsExpiry(event.as<FaultKind>())) {
        expiry = event.as<FaultKind>() == FaultKind::ExpiryOn;
      }
      break;
    case Kind::RunEnded: ending = event.as<Ending>(); break;
    default:
      if (has(event.worker)) applyToWorker(workers[indexOf(event.worker)], event);
  }
}

void State::applyToWorker(WorkerState& worker, const Event& event) {
  followCode(worker, event);
  switch (event.kind) {
    case Kind::Joined:
      worker.health = Health::Running;
      worker.pid = event.value;
      worker.cutFrom = {};
      break;
    case Kind::RequestBegan:
      worker.hasOutcome = worker.hasLostLock = false;
      worker.serial = event.id.serial;
      ++tally.started;
      [[fallthrough]];
    case Kind::StartedOver: worker.read.reset(); [[fallthrough]];
    case Kind::TakeBegan: beginTake(worker, event); break;
    case Kind::Called: call(worker, event); break;
    case Kind::WorkBegan:
      if (worker.phase == Phase::Waiting) worker.phase = Phase::Unguarded;
      break;
    case Kind::Answered: answer(worker, event); break;
    case Kind::Slept:
      worker.sleep = event.as<Sleep>();
      worker.isBlocked = worker.phase == Phase::Waiting;
      break;
    case Kind::Stood: worker.sleep.reset(); break;
    case Kind::Granted: grant(worker, event); break;
    case Kind::GaveUp:
      settle(worker, Outcome::GaveUp);
      endWait(worker, Phase::Releasing);
      break;
    case Kind::DriverFailed:
      if (worker.phase != Phase::Waiting) break;
      settle(worker, Outcome::Failed);
      endWait(worker, Phase::Releasing);
      break;
    case Kind::Served:
      settle(worker, worker.hasLostLock ? Outcome::LostLock : Outcome::Served);
      break;
    case Kind::ReleaseBegan: beginRelease(worker, event); break;
    case Kind::LockLost: loseHold(worker, event); break;
    case Kind::RequestEnded:
      settle(worker, worker.hasLostLock ? Outcome::LostLock : Outcome::TurnedAway);
      endWait(worker, Phase::Idle);
      break;
    case Kind::Abandoned:
      worker.hasAbandoned = true;
      dropRequest(worker, event.worker);
      break;
    case Kind::Finished: worker.phase = Phase::Finished; break;
    case Kind::Paused: worker.health = Health::Paused; break;
    case Kind::Resumed: worker.health = Health::Running; break;
    case Kind::Died:
      abandonEntries(event.worker);
      worker.health = Health::Dead;
      dropRequest(worker, event.worker);
      // A place in a Redis queue outlives its worker.
      if (!worker.isQueued()) worker.watched.reset();
      // MySQL hears of a death behind a partition when that heals.
      worker.hasUncommitted = worker.hasUncommitted && contains(worker.cutFrom, Server::MySql);
      break;
    default: applyNotice(worker, event);
  }
}

void State::beginTake(WorkerState& worker, const Event& event) {
  endWait(worker, Phase::Waiting);
  worker.take = event.id.serial;
  worker.lock = event.lock;
  worker.mode = event.mode;
}

void State::grant(WorkerState& worker, const Event& event) {
  endWait(worker, Phase::Holding);
  ++grants;
  if (worker.holds.empty()) worker.token = event.value;
  if (worker.holdOn(event.lock) == nullptr)
    locks[indexOf(event.lock)].addHolder({event.worker, event.mode, grants});
  worker.holds.push_back({event.lock, worker.take});
}

void State::beginRelease(WorkerState& worker, const Event& event) {
  endWait(worker, Phase::Releasing);
  ++releases;
  if (worker.holds.empty() || !endsAHold(event)) return;
  const LockId lock = worker.holds.back().lock;
  worker.holds.pop_back();
  if (worker.holdOn(lock) == nullptr) locks[indexOf(lock)].removeHolder(event.worker);
}

void State::loseHold(WorkerState& worker, const Event& event) {
  worker.hasLostLock = true;
  std::erase(worker.holds, Hold{event.lock, event.id.serial});
  if (worker.holdOn(event.lock) == nullptr) locks[indexOf(event.lock)].removeHolder(event.worker);
  if (worker.holds.empty() && worker.phase == Phase::Holding) endWait(worker, Phase::Releasing);
}

void State::dropRequest(WorkerState& worker, WorkerId id) {
  endWait(worker, worker.phase == Phase::Finished ? Phase::Finished : Phase::Idle);
  for (const Hold& hold : worker.holds) locks[indexOf(hold.lock)].removeHolder(id);
  worker.holds.clear();
}

void State::applyNotice(WorkerState& worker, const Event& event) {
  switch (event.kind) {
    case Kind::CutOff:
      worker.cutFrom = static_cast<ServerSet>(event.value);
      if (contains(worker.cutFrom, Server::MySql)) break;
      if (!worker.hasAbandoned || worker.health == Health::Dead) worker.strandedSerial = 0;
      worker.hasUncommitted = worker.hasUncommitted && worker.health != Health::Dead;
      break;
    case Kind::Disconnected:
      if (static_cast<ServerSet>(event.value) == ServerSet::All &&
          !contains(worker.cutFrom, Server::MySql))
        worker.hasUncommitted = false;
      break;
    case Kind::Delayed: worker.latencyUs = event.value; break;
    case Kind::SessionOpened:
      worker.sessionTimeout = std::chrono::milliseconds{event.value};
      worker.lastContact = event.at;
      break;
    case Kind::Heartbeat: worker.lastContact = event.at; break;
    case Kind::SessionLost:
      if (event.as<Subscription>() == Subscription::No) abandonEntries(event.worker);
      worker.watched.reset();
      break;
    case Kind::WatchSet:
      if (!worker.watched || worker.watched->item != itemOf(event))
        worker.watched = {itemOf(event), event.name, event.as<Watching>(), event.at};
      break;
    case Kind::WatchFired:
      // A watch from an earlier take, or one of several, leaves the last one set.
      if (worker.watched &&
          (event.server != Server::ZooKeeper || worker.watched->name == event.name))
        worker.watched.reset();
      worker.fired = {.item = itemOf(event), .name = event.name, .at = event.at};
      if (worker.phase == Phase::Waiting) ++wakeUps;
      break;
    default: break;
  }
}

void State::call(WorkerState& worker, const Event& event) {
  if (event.step != Step::Renew) ++worker.openCalls;
  if (!isLocal(event.purpose)) ++commands;
  // A call made aside, as by a watchdog, says nothing of what the request is doing.
  if (event.detail != 0) return;
  if (!isLocal(event.purpose)) worker.server = event.server;
  worker.isWriting = writesStock(event) || event.purpose == Purpose::PrepareStock;
  if (worker.phase == Phase::Waiting && isOfTheSale(event)) worker.phase = Phase::Unguarded;
  if (worker.sleep != Sleep::UntilRetry && worker.sleep != Sleep::InLibrary) worker.sleep.reset();
}

void State::answer(WorkerState& worker, const Event& event) {
  if (worker.openCalls > 0 && event.step != Step::Renew) --worker.openCalls;
  if (blocks(event.purpose)) {
    worker.sleep.reset();
    if (event.as<Status>() == Status::Unanswered && worker.server == Server::MySql &&
        (contains(worker.cutFrom, Server::MySql) || worker.hasAbandoned) &&
        worker.strandedSerial == 0)
      worker.strandedSerial = worker.take;
  }
  if (event.purpose == Purpose::PrepareStock)
    worker.hasUncommitted = event.as<Status>() == Status::Ok;
  if (event.step == Step::Commit && event.as<Status>() != Status::Unanswered)
    worker.hasUncommitted = false;
  if (isAnswer(event.as<Status>()) && !isOfTheSale(event)) worker.lastContact = event.at;
  if (readsStock(event) && event.as<Status>() == Status::Ok) worker.read = event.value;
  if (const auto outcome = outcomeOf(event)) settle(worker, *outcome);
}

void State::settle(WorkerState& worker, Outcome outcome) {
  if (worker.hasOutcome) return;
  worker.hasOutcome = true;
  ++worker.requestsSettled;
  switch (outcome) {
    case Outcome::Sold: ++tally.sold; break;
    case Outcome::SoldOut: ++tally.soldOut; break;
    case Outcome::TurnedAway: ++tally.turnedAway; break;
    case Outcome::Fenced: ++tally.fenced; break;
    case Outcome::InDoubt: ++tally.inDoubt; break;
    case Outcome::GaveUp: ++tally.gaveUp; break;
    case Outcome::LostLock: ++tally.lostLock; break;
    case Outcome::Failed: ++tally.failed; break;
    case Outcome::Served: ++tally.servedWithNoSale; break;
  }
}

void State::abandonEntries(WorkerId owner) {
  if ((*this)[owner].entries == 0) return;
  for (Item& entry : locks | std::views::transform(&LockState::entries) | std::views::join) {
    if (entry.owner() == owner && !entry.abandonedAt)
      entry.abandonedAt = (*this)[owner].lastContact;
  }
}

bool State::backs(WorkerId id) const {
  const WorkerState& worker = (*this)[id];
  if (locks.size() == 1) return worker.entries >= locks.front().quorum;
  const auto isBacked = [&](const Hold& hold) { return (*this)[hold.lock].backs({id, hold.take}); };
  // A take that re-enters has no entry of its own.
  return std::ranges::all_of(worker.holds, [&](const Hold& hold) {
    return std::ranges::any_of(
        worker.holds, [&](const Hold& same) { return same.lock == hold.lock && isBacked(same); });
  });
}

WorkerId State::holder() const {
  Holder latest{WorkerId::None, {}, 0};
  for (const LockState& lock : locks) {
    if (!lock.holders.empty() && lock.holders.back().grant > latest.grant)
      latest = lock.holders.back();
  }
  return latest.worker;
}

void State::createEntry(const Event& event) {
  LockState& lock = locks[indexOf(event.lock)];
  lock.setItem(event);
  if (!has(event.id.worker)) return;
  WorkerState& owner = workers[indexOf(event.id.worker)];
  ++owner.entries;
  if (owner.isQueued()) owner.watched.reset();
  if (event.worker == event.id.worker) owner.lastContact = event.at;
  // A node that turns up after its request has gone was made in an earlier life's session.
  const bool requestHasGone =
      !owner.isCurrent(event.id) || (!owner.isInARequest() && !owner.hasAbandoned);
  if (owner.health == Health::Dead) {
    lock.findEntry(event.number)->abandonedAt = owner.lastContact;
  } else if (event.worker == WorkerId::None && requestHasGone) {
    lock.findEntry(event.number)->abandonedAt = event.since();
  }
}

void State::removeEntry(const Event& event) {
  LockState& lock = locks[indexOf(event.lock)];
  const Item* entry = lock.findEntry(event.number);
  if (entry == nullptr) return;
  if (has(entry->owner())) --workers[indexOf(entry->owner())].entries;
  if (removed.size() == removedKept) removed.erase(removed.begin());
  removed.push_back({*entry, event.at, event.as<Removal>()});
  lock.removeItem(event.number);
}

void State::removeData(const Event& event) {
  LockState& lock = locks[indexOf(event.lock)];
  if (lock.findEntry(event.number) == nullptr) lock.removeItem(event.number);
  if (!has(event.id.worker)) return;
  WorkerState& owner = workers[indexOf(event.id.worker)];
  if (owner.isQueued() && owner.watched->item == itemOf(event)) owner.watched.reset();
}

Duration State::leaseLength(const Item& entry) const {
  if (entry.lease == Lease::Session && has(entry.owner())) {
    return (*this)[entry.owner()].sessionTimeout;
  }
  return entry.ttl;
}

std::optional<Time> State::deadline(const Item& entry) const {
  if (entry.lease == Lease::Ttl || entry.lease == Lease::Deadline)
    return entry.ttlSetAt + entry.ttl;
  if (entry.lease != Lease::Session || !has(entry.owner())) return {};
  return entry.abandonedAt.value_or((*this)[entry.owner()].lastContact) + leaseLength(entry);
}

bool State::isExpiring(const Item& entry) const {
  if (entry.lease != Lease::Session)
    return entry.lease == Lease::Ttl || entry.lease == Lease::Deadline;
  if (!has(entry.owner()) || entry.abandonedAt) return true;
  const WorkerState& owner = (*this)[entry.owner()];
  return owner.health != Health::Running || contains(owner.cutFrom, Server::ZooKeeper);
}

}  // namespace locklab
