#include "core/history/state.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace locklab {
namespace {

constexpr std::size_t removedKept = 3;

void setContent(Item& item, const Event& event) {
  item.content = event.content;
  item.version = event.version;
}

void setLease(Item& item, const Event& event) {
  setContent(item, event);
  item.lease = event.as<Lease>();
  item.ttl = std::chrono::milliseconds{event.value};
  item.ttlAskedAt = event.since();
  item.ttlSetAt = event.at;
}

Item itemMadeBy(const Event& event) {
  Item item{.id = itemOf(event),
            .name = event.name,
            .server = event.server,
            .form = event.form,
            .createdAt = event.at};
  setLease(item, event);
  return item;
}

auto placeIn(auto& items, std::int32_t number) {
  return std::ranges::lower_bound(items, number, {},
                                  [](const Item& item) { return item.id.number; });
}

auto* findIn(auto& items, std::int32_t number) {
  const auto place = placeIn(items, number);
  return place != items.end() && place->id.number == number ? &*place : nullptr;
}

void followCode(WorkerState& worker, const Event& event) {
  if (event.kind == Kind::RequestEnded || event.kind == Kind::Joined) worker.line = 0;
  // An answer belongs to the line of its call, and a call made aside is not the request's.
  const bool aside = event.step == Step::Renew || (event.kind == Kind::Called && event.detail != 0);
  if (event.line == 0 || event.kind == Kind::Answered || aside) return;
  worker.line = event.line;
  worker.isSelling = isOfTheSale(event) || event.kind == Kind::Granted ||
                     event.kind == Kind::WorkBegan || event.kind == Kind::ReleaseBegan;
}

}  // namespace

std::optional<Outcome> outcomeOf(const Event& event) {
  if (event.kind != Kind::Answered) return {};
  const auto status = event.as<Status>();
  if (status == Status::Fenced) return Outcome::Fenced;
  if (readsStock(event) && status == Status::Ok && event.value <= 0) return Outcome::SoldOut;
  if (!writesStock(event)) return {};
  if (status == Status::Ok) return Outcome::Sold;
  if (inDoubt(status)) return Outcome::InDoubt;
  if (event.purpose == Purpose::TakeFromStock && status == Status::Refused) return Outcome::SoldOut;
  return {};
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
    : workers(scenario.workerCount), stock(scenario.stock), expiry(scenario.expiry) {}

void State::apply(const Event& event) {
  switch (event.kind) {
    case Kind::EntryCreated: createEntry(event); break;
    case Kind::EntryRenewed:
      if (Item* entry = findIn(entries, event.number)) setLease(*entry, event);
      break;
    case Kind::EntryRemoved: removeEntry(event); break;
    case Kind::DataSet: setData(event); break;
    case Kind::DataRemoved:
      if (findIn(data, event.number) != nullptr) data.erase(placeIn(data, event.number));
      break;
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
      worker.phase = Phase::Waiting;
      worker.hasOutcome = false;
      worker.serial = event.id.serial;
      worker.read.reset();
      ++tally.started;
      break;
    case Kind::StartedOver:
      worker.phase = Phase::Waiting;
      worker.read.reset();
      break;
    case Kind::Called: call(worker, event); break;
    case Kind::WorkBegan:
      if (worker.phase == Phase::Waiting) worker.phase = Phase::Unguarded;
      break;
    case Kind::Answered: answer(worker, event); break;
    case Kind::Slept: worker.sleep = event.as<Sleep>(); break;
    case Kind::Granted:
      worker.phase = Phase::Holding;
      worker.token = event.value;
      worker.sleep.reset();
      holders.push_back(event.worker);
      ++grants;
      break;
    case Kind::ReleaseBegan:
      worker.phase = Phase::Releasing;
      std::erase(holders, event.worker);
      ++releases;
      break;
    case Kind::RequestEnded:
      settle(worker, Outcome::TurnedAway);
      worker.phase = Phase::Idle;
      worker.sleep.reset();
      break;
    case Kind::Finished: worker.phase = Phase::Finished; break;
    case Kind::Paused: worker.health = Health::Paused; break;
    case Kind::Resumed: worker.health = Health::Running; break;
    case Kind::Died:
      abandonEntries(event.worker);
      worker.health = Health::Dead;
      if (worker.phase != Phase::Finished) worker.phase = Phase::Idle;
      worker.sleep.reset();
      // A place in a Redis queue outlives its worker.
      if (!worker.isQueued()) worker.watched.reset();
      std::erase(holders, event.worker);
      break;
    default: applyNotice(worker, event);
  }
}

void State::applyNotice(WorkerState& worker, const Event& event) {
  switch (event.kind) {
    case Kind::CutOff:
      worker.cutFrom = static_cast<ServerSet>(event.value);
      if (!contains(worker.cutFrom, Server::MySql)) worker.strandedSerial = 0;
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
  worker.isWriting = writesStock(event);
  if (worker.phase == Phase::Waiting && isOfTheSale(event)) worker.phase = Phase::Unguarded;
  if (worker.sleep != Sleep::UntilRetry) worker.sleep.reset();
}

void State::answer(WorkerState& worker, const Event& event) {
  if (worker.openCalls > 0 && event.step != Step::Renew) --worker.openCalls;
  if (blocks(event.purpose)) {
    worker.sleep.reset();
    if (event.as<Status>() == Status::Unanswered && worker.server == Server::MySql &&
        contains(worker.cutFrom, Server::MySql) && worker.strandedSerial == 0)
      worker.strandedSerial = worker.serial;
  }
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
  }
}

void State::abandonEntries(WorkerId owner) {
  if ((*this)[owner].entries == 0) return;
  for (Item& entry : entries) {
    if (entry.owner() == owner && !entry.abandonedAt)
      entry.abandonedAt = (*this)[owner].lastContact;
  }
}

const Item* State::find(std::int32_t number) const {
  const Item* entry = findIn(entries, number);
  return entry != nullptr ? entry : findIn(data, number);
}

const Item* State::ownersEntry() const {
  if (quorum == 1) return entries.empty() ? nullptr : &entries.front();
  const auto onNodes = entries | std::views::take(redlockNodes);
  for (const Item& entry : onNodes) {
    if (std::ranges::count(onNodes, entry.id.request,
                           [](const Item& other) { return other.id.request; }) >= quorum)
      return &entry;
  }
  return nullptr;
}

void State::setData(const Event& event) {
  if (Item* entry = findIn(entries, event.number)) return setContent(*entry, event);
  if (Item* item = findIn(data, event.number)) return setLease(*item, event);
  data.insert(placeIn(data, event.number), itemMadeBy(event));
}

void State::createEntry(const Event& event) {
  Item entry = itemMadeBy(event);
  if (nodeNumber(event.server) > 0) quorum = redlockMajority;
  if (has(entry.owner())) {
    WorkerState& owner = workers[indexOf(entry.owner())];
    ++owner.entries;
    if (owner.isQueued()) owner.watched.reset();
    if (event.worker == entry.owner()) owner.lastContact = event.at;
    // A node that turns up after its request has gone was made in an earlier life's session.
    const bool requestHasGone = event.id.serial < owner.serial || owner.phase == Phase::Idle ||
                                owner.phase == Phase::Finished;
    if (owner.health == Health::Dead) {
      entry.abandonedAt = owner.lastContact;
    } else if (event.worker == WorkerId::None && requestHasGone) {
      entry.abandonedAt = event.since();
    }
  }
  entries.insert(placeIn(entries, event.number), entry);
}

void State::removeEntry(const Event& event) {
  const Item* entry = findIn(entries, event.number);
  if (entry == nullptr) return;
  if (has(entry->owner())) --workers[indexOf(entry->owner())].entries;
  if (removed.size() == removedKept) removed.erase(removed.begin());
  removed.push_back({*entry, event.at, event.as<Removal>()});
  entries.erase(placeIn(entries, event.number));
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
