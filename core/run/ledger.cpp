#include "core/run/ledger.h"

#include <algorithm>
#include <utility>

namespace locklab {
namespace {

// Redis counts a TTL in whole milliseconds.
constexpr Duration ttlSlack = 2ms;

}  // namespace

Ledger::Ledger(const State& state, std::function<void(const Event&)> commit)
    : state_(state), commit_(std::move(commit)), accounts_(state.workers.size()) {}

Ledger::Account* Ledger::accountOf(WorkerId id) {
  return state_.has(id) ? &accounts_[indexOf(id)] : nullptr;
}

void Ledger::accept(Event event) {
  Account* account = accountOf(event.worker);
  switch (event.kind) {
    case Kind::RequestBegan: account->releaseSent = false; break;
    case Kind::Called:
      account->openCalls.push_back(event);
      account->releaseSent = account->releaseSent || event.step == Step::Release;
      break;
    case Kind::Answered: answer(event); break;
    case Kind::Died:
      // When a process goes, so does each of its workers, dead already or not.
      if (state_[event.worker].health == Health::Dead) return;
      closeCalls(event.worker, event.at);
      break;
    case Kind::EntryCreated: create(event.happenedSince(sentAt(event))); return;
    case Kind::EntryRemoved: release(event.happenedSince(sentAt(event))); return;
    case Kind::WatchFired:
      if (event.as<WatchCause>() == WatchCause::Deleted) learnGone(event.name(), event.at);
      break;
    case Kind::StockWritten: lastStockWriteAt_ = event.at; break;
    case Kind::FaultFired:
      if (event.as<FaultKind>() == FaultKind::Expire) account->expiredByFaultAt = event.at;
      break;
    default: break;
  }
  commit_(event);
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
  for (Event call : std::exchange(accountOf(id)->openCalls, {})) {
    call.at = now;
    call.kind = Kind::Answered;
    commit_(call.with(Status::Unanswered));
  }
}

bool Ledger::wasRemovedSince(const Name& name, Time since) {
  const Account* account = accountOf(name.id.worker);
  return account != nullptr && account->lastRemoved == name && account->lastRemovedAt >= since;
}

void Ledger::create(const Event& event) {
  if (wasRemovedSince(event.name(), event.since())) return;
  if (const Entry* current = state_.find(event.name())) {
    // With no reason for the current entry to have gone, this is old news that was read late.
    const bool mayBeOlder = event.since() <= current->createdAt;
    if (mayBeOlder && (current->name == event.name() ||
                       likelyRemoval(*current, event.at) == Removal::FromOutside)) {
      return;
    }
    inferRemoval(*current, event.at);
  }
  commit_(event);
}

void Ledger::release(Event event) {
  const Entry* current = state_.find(event.name());
  if (current == nullptr) return;
  if (current->name != event.name()) {
    // A plain delete does not say whose entry it removed. It was another's if the worker's own
    // had gone, and the other's had come, before the delete was sent.
    const bool blind = event.op != Op::RedisScript;
    if (!blind || wasRemovedSince(event.name(), event.since()) ||
        current->createdAt >= event.since()) {
      return;
    }
    event.about(current->name);
  }
  remove(event.with(Removal::Released));
}

void Ledger::learnGone(const Name& name, Time now) {
  const Entry* entry = state_.find(name);
  if (entry != nullptr && entry->name == name) inferRemoval(*entry, now);
}

Removal Ledger::likelyRemoval(const Entry& entry, Time now) {
  const Account* account = accountOf(entry.owner());
  if (account != nullptr && account->expiredByFaultAt >= entry.createdAt) {
    return Removal::ExpiredByFault;
  }
  if (const auto deadline = state_.deadline(entry)) {
    // A session that is pinged is never within a third of its timeout of expiring.
    const Time earliest = entry.lease == Lease::Ttl ? entry.ttlAskedAt + entry.ttl - ttlSlack
                                                    : *deadline - state_.leaseLength(entry) / 3;
    if (now >= earliest) return Removal::Expired;
  }
  return account != nullptr && account->releaseSent ? Removal::Released : Removal::FromOutside;
}

void Ledger::inferRemoval(const Entry& entry, Time now) {
  const Removal cause = likelyRemoval(entry, now);
  Event event{.at = now, .kind = Kind::EntryRemoved};
  if (cause == Removal::Released) event.worker = entry.owner();
  remove(event.about(entry.name)
             .with(cause)
             .happenedSince(std::max(entry.createdAt, lastSurveySince_)));
}

void Ledger::remove(const Event& event) {
  if (Account* account = accountOf(event.id.worker)) {
    account->lastRemoved = event.name();
    account->lastRemovedAt = event.at;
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
  if (!sighting.lease) return isKnown;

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
