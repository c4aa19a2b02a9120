#include "core/history/state.h"

#include <algorithm>

namespace locklab {
namespace {

constexpr std::size_t removedKept = 3;

void setLease(Entry& entry, const Event& event) {
  entry.lease = event.as<Lease>();
  entry.ttl = std::chrono::milliseconds{event.value};
  entry.ttlAskedAt = event.since();
  entry.ttlSetAt = event.at;
}

}  // namespace

std::optional<Outcome> outcomeOf(const Event& event) {
  if (event.kind != Kind::Answered) return {};
  const auto status = event.as<Status>();
  if (event.step == Step::Read && status == Status::Ok && event.value <= 0) return Outcome::SoldOut;
  if (event.step == Step::Write && status == Status::Ok) return Outcome::Sold;
  if (event.step == Step::Write && inDoubt(status)) return Outcome::InDoubt;
  return {};
}

State::State(const Scenario& scenario)
    : workers(scenario.workerCount), stock(scenario.stock), expiry(scenario.expiry) {}

void State::apply(const Event& event) {
  switch (event.kind) {
    case Kind::EntryCreated: createEntry(event); break;
    case Kind::EntryRenewed:
      if (find(event.name()) != nullptr) setLease(entries[positionOf(event.name())], event);
      break;
    case Kind::EntryRemoved: removeEntry(event); break;
    case Kind::StockWritten:
    case Kind::StockSeen: stock = event.value; break;
    case Kind::FaultFired:
      if (!hitsOneWorker(event.as<FaultKind>())) {
        expiry = event.as<FaultKind>() == FaultKind::ExpiryOn;
      }
      break;
    case Kind::RunEnded: ending = event.as<Ending>(); break;
    default:
      if (has(event.worker)) applyToWorker(workers[indexOf(event.worker)], event);
  }
}

void State::applyToWorker(WorkerState& worker, const Event& event) {
  if (event.line != 0) worker.line = event.line;
  switch (event.kind) {
    case Kind::Joined:
      worker.health = Health::Running;
      worker.pid = event.value;
      break;
    case Kind::RequestBegan:
      worker.phase = Phase::Waiting;
      worker.hasOutcome = false;
      worker.read.reset();
      ++tally.started;
      break;
    case Kind::Called:
      worker.calling = true;
      if (worker.phase == Phase::Waiting && event.step == Step::Read) {
        worker.phase = Phase::Unguarded;
      }
      if (worker.sleep == Sleep::UntilNotified) worker.sleep.reset();
      ++commands;
      break;
    case Kind::Answered: answer(worker, event); break;
    case Kind::Slept: worker.sleep = event.as<Sleep>(); break;
    case Kind::Granted:
      worker.phase = Phase::Holding;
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
      worker.watched = {};
      std::erase(holders, event.worker);
      break;
    case Kind::SessionOpened:
      worker.sessionTimeout = std::chrono::milliseconds{event.value};
      worker.lastContact = event.at;
      break;
    case Kind::Heartbeat: worker.lastContact = event.at; break;
    case Kind::SessionLost:
      abandonEntries(event.worker);
      worker.watched = {};
      break;
    case Kind::WatchSet: worker.watched = event.name(); break;
    case Kind::WatchFired:
      worker.watched = {};
      worker.fired = event.name();
      worker.firedAt = event.at;
      if (worker.phase == Phase::Waiting) ++wakeUps;
      break;
    default: break;
  }
}

void State::answer(WorkerState& worker, const Event& event) {
  worker.calling = false;
  if (isAnswer(event.as<Status>()) && event.object != Object::Stock) worker.lastContact = event.at;
  if (event.step == Step::Read && event.as<Status>() == Status::Ok) worker.read = event.value;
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
    case Outcome::InDoubt: ++tally.inDoubt; break;
  }
}

void State::abandonEntries(WorkerId owner) {
  if ((*this)[owner].entries == 0) return;
  for (Entry& entry : entries) {
    if (entry.owner() == owner && !entry.abandonedAt)
      entry.abandonedAt = (*this)[owner].lastContact;
  }
}

std::size_t State::positionOf(const Name& name) const {
  const auto sequenceOf = [](const Entry& entry) { return entry.name.sequence; };
  return std::ranges::lower_bound(entries, name.sequence, {}, sequenceOf) - entries.begin();
}

const Entry* State::find(const Name& name) const {
  const std::size_t position = positionOf(name);
  if (position == entries.size()) return nullptr;
  const Entry& entry = entries[position];
  return entry.name.object == name.object && entry.name.sequence == name.sequence ? &entry
                                                                                  : nullptr;
}

void State::createEntry(const Event& event) {
  Entry entry{.name = event.name(), .createdAt = event.at};
  setLease(entry, event);
  if (has(entry.owner())) {
    WorkerState& owner = workers[indexOf(entry.owner())];
    ++owner.entries;
    if (event.worker == entry.owner()) owner.lastContact = event.at;
    if (owner.health == Health::Dead) entry.abandonedAt = owner.lastContact;
  }
  entries.insert(entries.begin() + static_cast<std::ptrdiff_t>(positionOf(entry.name)), entry);
}

void State::removeEntry(const Event& event) {
  const Entry* entry = find(event.name());
  if (entry == nullptr) return;
  if (has(entry->owner())) --workers[indexOf(entry->owner())].entries;
  if (removed.size() == removedKept) removed.erase(removed.begin());
  removed.push_back({*entry, event.at, event.as<Removal>()});
  entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(positionOf(event.name())));
}

Duration State::leaseLength(const Entry& entry) const {
  if (entry.lease == Lease::Session && has(entry.owner())) {
    return (*this)[entry.owner()].sessionTimeout;
  }
  return entry.ttl;
}

std::optional<Time> State::deadline(const Entry& entry) const {
  if (entry.lease == Lease::Ttl) return entry.ttlSetAt + entry.ttl;
  if (entry.lease == Lease::None || !has(entry.owner())) return {};
  return entry.abandonedAt.value_or((*this)[entry.owner()].lastContact) + leaseLength(entry);
}

bool State::isExpiring(const Entry& entry) const {
  if (entry.lease != Lease::Session) return entry.lease == Lease::Ttl;
  return !has(entry.owner()) || entry.abandonedAt ||
         (*this)[entry.owner()].health != Health::Running;
}

}  // namespace locklab
