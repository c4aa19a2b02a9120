#include "core/run/ledger.h"

#include <algorithm>
#include <utility>

namespace locklab {
namespace {

// Redis counts a TTL in whole milliseconds.
constexpr Duration ttlSlack = 2ms;

bool isBlindDelete(const Event& call) {
  return call.object == Object::Lock && (call.op == Op::RedisDelete || call.op == Op::ZkDelete);
}

std::size_t nodeOf(const Name& name) {
  return name.object == Object::Lock ? std::min(name.sequence, redlockNodes) : 0;
}

}  // namespace

Ledger::Ledger(const State& state, std::function<void(const Event&)> commit)
    : state_(state), commit_(std::move(commit)), accounts_(state.workers.size()) {
  forgotAt_.fill(Time::min());
}

Ledger::Account* Ledger::accountOf(WorkerId id) {
  return state_.has(id) ? &accounts_[indexOf(id)] : nullptr;
}

void Ledger::accept(Event event) {
  Account* account = accountOf(event.worker);
  switch (event.kind) {
    case Kind::StartedOver:
    case Kind::Granted:
    case Kind::RequestBegan: account->releaseSent = false; break;
    case Kind::Called:
      account->openCalls.push_back(event);
      account->releaseSent = account->releaseSent || event.step == Step::Release;
      if (isBlindDelete(event)) {
        blindDeleters_.push_back(event.worker);
        account->deleteSpent = false;
      }
      break;
    case Kind::Answered: answer(event); break;
    case Kind::Died:
      // When a process goes, so does each of its workers, dead already or not.
      if (state_[event.worker].health == Health::Dead) return;
      closeCalls(event.worker, event.at);
      commit_(event);
      account->hasDropped = true;
      // A kill from outside closes the sockets, whatever the lab had cut.
      return deliverDrop(event.worker, event.at, event.as<Death>() != Death::SocketsCut);
    case Kind::Disconnected:
      commit_(event);
      if (contains(static_cast<ServerSet>(event.value), Server::MySql)) account->hasDropped = true;
      return deliverDrop(event.worker, event.at, false);
    case Kind::CutOff: commit_(event); return deliverDrop(event.worker, event.at, false);
    case Kind::EntryRenewed: renew(event.happenedSince(sentAt(event))); return;
    case Kind::EntryCreated: create(event.happenedSince(sentAt(event))); return;
    case Kind::EntryRemoved: release(event.happenedSince(sentAt(event))); return;
    case Kind::WatchFired:
      // A holder marks its node only as it deletes it.
      if (event.as<WatchCause>() == WatchCause::Deleted ||
          (event.as<WatchCause>() == WatchCause::Changed && state_.has(event.id.worker) &&
           accountOf(event.id.worker)->releaseSent)) {
        learnGone(event.name(), event.at);
      }
      break;
    case Kind::StockWritten: lastStockWriteAt_ = event.at; break;
    case Kind::FaultFired:
      noteFault(event);
      commit_(event);
      if (event.as<FaultKind>() == FaultKind::Expire)
        endConnectionLock(event.worker, event.at, Removal::ExpiredByFault);
      return;
    default: break;
  }
  commit_(event);
}

void Ledger::noteFault(const Event& event) {
  const Fault fault = faultIn(event);
  if (fault.kind == FaultKind::Expire) accountOf(event.worker)->expiredByFaultAt = event.at;
  if (fault.kind == FaultKind::Failover) forgotAt_[0] = event.at;
  if (fault.server == Server::MySql) connectionsDroppedAt_ = event.at;
  if (fault.server && productOf(*fault.server) == Server::Redis)
    forgotAt_[nodeNumber(*fault.server)] = event.at;
}

// MySQL frees a connection's lock when it hears that the connection has dropped.
void Ledger::deliverDrop(WorkerId owner, Time now, bool passesPartition) {
  if (contains(state_[owner].cutFrom, Server::MySql) && !passesPartition) return;
  if (std::exchange(accountOf(owner)->hasDropped, false))
    endConnectionLock(owner, now, Removal::ConnectionDropped);
}

// A survey cannot tell that such a lock has gone, if it has passed to a worker that is silent.
void Ledger::endConnectionLock(WorkerId owner, Time now, Removal cause) {
  if (state_.entries.empty()) return;
  const Entry& entry = state_.entries.front();
  if (entry.lease == Lease::Connection && entry.owner() == owner)
    remove(Event{.at = now, .kind = Kind::EntryRemoved}.about(entry.name).with(cause));
}

Time Ledger::sentAt(const Event& fact) {
  const std::vector<Event>& calls = accountOf(fact.worker)->openCalls;
  const auto call = std::ranges::find(calls, fact.op, &Event::op);
  return call == calls.end() ? fact.at : call->at;
}

void Ledger::answer(const Event& event) {
  std::vector<Event>& calls = accountOf(event.worker)->openCalls;
  const auto call = std::ranges::find(calls, event.op, &Event::op);
  if (call != calls.end()) calls.erase(call);
  if (isBlindDelete(event)) std::erase(blindDeleters_, event.worker);

  if (event.object == Object::Place && event.as<Status>() == Status::Missing) {
    learnGone(event.name(), event.at);
  }
  // Sequences only grow, so whatever is below the first that was listed has gone.
  while (event.op == Op::ZkList && !state_.entries.empty() &&
         state_.entries.front().name.sequence < event.sequence) {
    inferRemoval(state_.entries.front(), event.at);
  }
}

void Ledger::closeCalls(Time now) {
  for (std::size_t i = 0; i < accounts_.size(); ++i) closeCalls(workerAt(i), now);
}

void Ledger::closeCalls(WorkerId id, Time now) {
  std::erase(blindDeleters_, id);
  for (Event call : std::exchange(accountOf(id)->openCalls, {})) {
    call.at = now;
    call.kind = Kind::Answered;
    commit_(call.with(Status::Unanswered));
  }
}

bool Ledger::wasRemovedSince(const Name& name, Time since) {
  const Account* account = accountOf(name.id.worker);
  if (account == nullptr) return false;
  const auto& [last, at] = account->lastRemoved[nodeOf(name)];
  // Whoever hands a lock over may report that after its next holder has been and gone again.
  const bool covers = name.object == Object::Lock
                          ? last.object == Object::Lock && last.id.serial >= name.id.serial
                          : last == name;
  return covers && at >= since;
}

void Ledger::create(const Event& event) {
  if (wasRemovedSince(event.name(), event.since())) return;
  if (const Entry* current = state_.find(event.name())) {
    const Removal cause = likelyRemoval(*current, event.at).first;
    // With no reason for the current entry to have gone, this is old news that was read late.
    const bool mayBeOlder = event.since() <= current->createdAt;
    if (current->name == event.name() ? mayBeOlder || cause == Removal::FromOutside
                                      : mayBeOlder && cause == Removal::FromOutside)
      return;
    inferRemoval(*current, event.at);
  }
  commit_(event);
  if (auto early = std::exchange(earlyDelete_, {}); early && event.since() <= early->at) {
    early->at = event.at;
    remove(early->about(event.name()).with(Removal::Released));
  }
}

void Ledger::renew(Event event) {
  const Entry* current = state_.find(event.name());
  // PEXPIRE does not ask whose the key is.
  const bool isBlind = event.op == Op::RedisExpire;
  if (current != nullptr && (isBlind || current->name == event.name()))
    return commit_(event.about(current->name));
  // The call that made it was never answered.
  event.kind = Kind::EntryCreated;
  if (!isBlind) create(event);
}

void Ledger::release(Event event) {
  const bool blind = isBlindDelete(event);
  if (blind && std::exchange(accountOf(event.worker)->deleteSpent, true)) return;
  const Entry* current = state_.find(event.name());
  if (current != nullptr && current->name == event.name()) {
    const bool takenOver = event.op == Op::RedisGetSet;
    const bool late = takenOver && likelyRemoval(*current, event.at).first == Removal::Expired;
    return remove(event.with(late        ? Removal::Expired
                             : takenOver ? Removal::TakenOver
                                         : Removal::Released));
  }
  if (!blind) return;

  // The delete removed another's entry if the worker never had one, or its own had surely gone.
  const Account& account = *accountOf(event.worker);
  const bool ownHadGone = wasRemovedSince(event.name(), Time::min()) &&
                          (account.robbed || !wasRemovedSince(event.name(), event.since()));
  if (!ownHadGone && state_[event.worker].phase != Phase::Waiting) return;
  if (current == nullptr) {
    earlyDelete_ = event;
  } else {
    remove(event.about(current->name).with(Removal::Released));
  }
}

void Ledger::learnGone(const Name& name, Time now) {
  const Entry* entry = state_.find(name);
  if (entry != nullptr && entry->name == name) inferRemoval(*entry, now);
}

std::pair<Removal, WorkerId> Ledger::likelyRemoval(const Entry& entry, Time now) {
  const Account* account = accountOf(entry.owner());
  if (account != nullptr && account->expiredByFaultAt >= entry.createdAt)
    return {Removal::ExpiredByFault, {}};
  if (const auto deadline = state_.deadline(entry)) {
    // A session that is pinged is never within a third of its timeout of expiring.
    const Time earliest = entry.lease == Lease::Session ? *deadline - state_.leaseLength(entry) / 3
                                                        : entry.ttlAskedAt + entry.ttl - ttlSlack;
    if (now >= earliest) return {Removal::Expired, {}};
  }
  if (account != nullptr && account->releaseSent) return {Removal::Released, entry.owner()};
  if (forgotAt_[nodeOf(entry.name)] >= entry.ttlAskedAt) return {Removal::ServerLostIt, {}};
  if (entry.lease == Lease::Connection && connectionsDroppedAt_ >= entry.ttlAskedAt)
    return {Removal::ConnectionDropped, {}};
  for (const WorkerId deleter : blindDeleters_) {
    if (state_[deleter].entries == 0 && !accountOf(deleter)->deleteSpent)
      return {Removal::Released, deleter};
  }
  for (std::size_t i = 0; entry.name.object == Object::Lock && i < accounts_.size(); ++i) {
    if (workerAt(i) != entry.owner() &&
        std::ranges::count(accounts_[i].openCalls, Op::RedisGetSet, &Event::op) > 0)
      return {Removal::TakenOver, workerAt(i)};
  }
  return {Removal::FromOutside, {}};
}

void Ledger::inferRemoval(const Entry& entry, Time now) {
  auto [cause, by] = likelyRemoval(entry, now);
  // Nobody can delete such a lock. The server closed the connection, as it does an idle one.
  if (cause == Removal::FromOutside && entry.lease == Lease::Connection)
    cause = Removal::ConnectionDropped;
  if (Account* remover = accountOf(by)) remover->deleteSpent = true;
  Event event{.at = now, .worker = by, .kind = Kind::EntryRemoved};
  remove(event.about(entry.name)
             .with(cause)
             .happenedSince(std::max(entry.createdAt, lastSurveySince_)));
}

void Ledger::remove(const Event& event) {
  if (Account* account = accountOf(event.id.worker)) {
    account->lastRemoved[nodeOf(event.name())] = {event.name(), event.at};
    account->robbed = event.worker != WorkerId::None && event.worker != event.id.worker;
  }
  commit_(event);
}

bool Ledger::reconcile(const Survey& survey, Time now) {
  const auto sequenceOf = [](const Sighting& sighting) { return sighting.name.sequence; };
  std::vector<Name> gone;
  for (const Entry& entry : state_.entries) {
    const auto seen = std::ranges::lower_bound(survey.entries, entry.name.sequence, {}, sequenceOf);
    if (entry.createdAt < survey.since &&
        (seen == survey.entries.end() || seen->name != entry.name)) {
      gone.push_back(entry.name);
    }
  }
  for (const Name& name : gone) learnGone(name, now);

  bool unchanged = gone.empty();
  for (const Sighting& sighting : survey.entries)
    unchanged &= reconcile(sighting, survey.since, now);
  lastSurveySince_ = survey.since;

  if (survey.stock != state_.stock && lastStockWriteAt_ < survey.since) {
    commit_(Event{.at = now, .value = survey.stock, .kind = Kind::StockSeen}.happenedSince(
        survey.since));
  }
  return unchanged;
}

bool Ledger::reconcile(const Sighting& sighting, Time since, Time now) {
  const Entry* known = state_.find(sighting.name);
  const bool isKnown = known != nullptr && known->name == sighting.name;
  if (!sighting.lease) return isKnown || sighting.ownerIsSilent;

  Event fact{.at = now, .value = toMilliseconds(sighting.remaining), .kind = Kind::EntryCreated};
  fact.about(sighting.name).with(*sighting.lease).happenedSince(since);
  if (!isKnown) {
    // An entry that a worker reported since the survey began is the fresher news.
    if (known == nullptr) create(fact);
    return false;
  }

  const bool ttlAgrees = known->lease != Lease::Ttl ||
                         (since + sighting.remaining <= known->ttlSetAt + known->ttl + ttlSlack &&
                          now + sighting.remaining >= known->ttlAskedAt + known->ttl - ttlSlack);
  if (known->ttlSetAt >= since || (known->lease == sighting.lease && ttlAgrees)) return true;
  fact.kind = Kind::EntryRenewed;
  commit_(fact);
  return false;
}

}  // namespace locklab
