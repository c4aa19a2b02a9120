#include "core/run/account.h"

#include "core/history/names.h"
#include "core/models/znode_tree.h"

namespace locklab {
namespace {

// Redis counts a TTL in whole milliseconds.
constexpr Duration ttlSlack = 2ms;
// The lab carries a fault out at once, unless the server is away.
constexpr Duration longestFault = 2s;

}  // namespace

Account::Account(const RunHeader& run, const State& state, std::function<void(const Event&)> commit)
    : run_(run),
      state_(state),
      commit_(std::move(commit)),
      calls_(state.workers.size()),
      faults_(state.workers.size()) {
  for (std::size_t i = 0; i < run.lockNames.size(); ++i)
    lockKeys_.push_back(run.texts->add(lockKeyOf(run, lockAt(i))));
}

void Account::accept(Event& event) {
  switch (event.kind) {
    case Kind::Called: calls_.open(event); break;
    case Kind::Answered:
      // The calls of an abandoned request have been closed, but Redlock's are still answered.
      if (!calls_.close(event)) return;
      break;
    case Kind::Abandoned: return abandon(event);
    case Kind::Died:
      // When a process goes, so does each of its workers, dead already or not.
      if (state_[event.worker].health == Health::Dead) return;
      closeCalls(event.worker, event.at);
      break;
    case Kind::Slept:
    case Kind::WatchSet:
    case Kind::WatchFired: nameWatch(event); break;
    case Kind::FaultFired:
      if (endsALease(event.as<FaultKind>()))
        faults_[indexOf(event.worker)] = {event.at, event.as<FaultKind>()};
      hasLostData_ = hasLostData_ || hitsAServer(event.as<FaultKind>());
      break;
    case Kind::DataSet: return set(event);
    case Kind::DataRemoved: return takeRemoval(event);
    default: break;
  }
  commit_(event);
}

void Account::abandon(const Event& event) {
  commit_(event);
  for (Event& answer : calls_.givenUp(event.worker, event.at)) {
    if (answer.step != Step::Renew) accept(answer);
  }
}

// The score of a library's member is taken for its lease, which began a little before its call.
bool Account::hasOwnDeadline(const Item& item) const {
  return run_.lock.rule == OwnerRule::Leases ||
         (run_.lock.isDriven() && item.form == Form::SortedSetMember);
}

void Account::takeRemoval(const Event& event) {
  const Item* item = find(event.server, (*run_.texts)[event.name]);
  if (item == nullptr) return;
  auto cause = event.as<Removal>();
  const bool ranOut = cause == Removal::Expired && item->lease != Lease::Session;
  // Whoever comes next clears a lease away that has ended.
  if (cause == Removal::Released && hasOwnDeadline(*item) &&
      isPastDeadline(*item, event.at + (run_.lock.isDriven() ? item->ttl / 10 : 0s)) &&
      (event.worker != item->owner() || state_[event.worker].phase != Phase::Releasing))
    return remove(*item, Removal::Expired, {}, event.at, event.at);
  if (event.worker == WorkerId::None && !ranOut && cause != Removal::ServerLostIt)
    cause = removalByFault(*item, event.at)
                .value_or(cause == Removal::Released ? Removal::FromOutside : cause);
  remove(*item, cause, event.worker, event.at, event.at);
}

void Account::closeCalls(Time now) {
  for (std::size_t i = 0; i < state_.workers.size(); ++i) closeCalls(workerAt(i), now);
}

void Account::closeCalls(WorkerId worker, Time now) {
  for (Event& answer : calls_.givenUp(worker, now)) accept(answer);
}

// A notification carries only a path, which need not say whose the node was.
void Account::nameWatch(Event& event) const {
  const std::optional<Watch>& watched = state_[event.worker].watched;
  if (run_.lock.isDriven()) event.id = {};
  if (event.kind == Kind::Slept) {
    event.name =
        watched && watched->what == Watching::Name ? watched->name : lockKeys_[indexOf(event.lock)];
  } else if (event.kind == Kind::WatchSet) {
    const Item* item =
        event.server == Server::ZooKeeper ? find(event.server, (*run_.texts)[event.name]) : nullptr;
    if (item != nullptr && run_.lock.isDriven()) event.id = item->id.request;
    if (item != nullptr && item->id.request == event.id) event.number = item->id.number;
  } else if (watched && event.as<WatchCause>() != WatchCause::Message &&
             watched->name == event.name &&
             (event.id.worker == WorkerId::None || event.id == watched->item.request)) {
    // `exists` does not say whose node it has watched.
    const bool isOfTheLastRemoved = watched->item.request.worker == WorkerId::None &&
                                    event.as<WatchCause>() == WatchCause::Deleted &&
                                    !state_.removed.empty() &&
                                    state_.removed.back().entry.name == event.name;
    const ItemId item = isOfTheLastRemoved ? state_.removed.back().entry.id : watched->item;
    event.number = item.number;
    event.id = item.request;
  }
}

const Item* Account::find(Server server, std::string_view name) const {
  const Places& places = places_[static_cast<std::size_t>(server)];
  const auto found = places.find(name);
  return found == places.end() ? nullptr : state_[found->second.lock].find(found->second.number);
}

bool Account::isEntry(const Item& item) const {
  return state_[item.lock].findEntry(item.id.number) != nullptr;
}

bool Account::makesAnEntry(const Event& change) const {
  const std::string_view name = (*run_.texts)[change.name];
  const std::string_view key = (*run_.texts)[lockKeys_[indexOf(change.lock)]];
  if (run_.lock.rule == OwnerRule::LowestSequence) return name != key && parentOf(name) == key;
  if (!run_.lock.isForeign()) return keyIn(name) == key && run_.lock.rule != OwnerRule::Counter;
  // A script's item stands for a take if it names one, is a place in a sequence, or is a string
  // that is leased or claimed. A library's items name no take, so its leased members count too.
  if (change.id.worker != WorkerId::None) return true;
  if (change.form == Form::Znode) return name.size() - name.find_last_not_of("0123456789") > 10;
  if (change.form != Form::String)
    return run_.lock.isDriven() && change.form != Form::List && change.as<Lease>() == Lease::Ttl;
  const Item* known = find(change.server, name);
  const auto claims = [](const Event& call) { return call.purpose == Purpose::Claim; };
  return change.as<Lease>() == Lease::Ttl || (known != nullptr && isEntry(*known)) ||
         ((name == key || run_.lock.isDriven()) && state_.has(change.worker) &&
          std::ranges::any_of(calls_.of(change.worker), claims));
}

std::optional<Removal> Account::removalByFault(const Item& item, Time now) const {
  if (!state_.has(item.owner())) return {};
  const auto& [at, kind] = faults_[indexOf(item.owner())];
  if (at < item.createdAt || now - at > longestFault) return {};
  return kind == FaultKind::Expire ? Removal::ExpiredByFault : Removal::RemovedByFault;
}

bool Account::isPastDeadline(const Item& item, Time now) {
  return (item.lease == Lease::Deadline || item.lease == Lease::Ttl) &&
         now >= item.ttlAskedAt + item.ttl - ttlSlack;
}

void Account::remove(const Item& item, Removal cause, WorkerId author, Time since, Time now) {
  const std::string_view name = (*run_.texts)[item.name];
  places_[static_cast<std::size_t>(item.server)].erase(name);
  commit_(Event{.at = now,
                .worker = author,
                .id = item.id.request,
                .number = item.id.number,
                .name = item.name,
                .lock = item.lock,
                .kind = isEntry(item) ? Kind::EntryRemoved : Kind::DataRemoved,
                .server = item.server,
                .form = item.form}
              .with(cause)
              .happenedSince(since));
}

// It is the request whose id is in its name or value; else its session's; else its author's.
void Account::findOwner(Event& event, const Item* known) const {
  if (event.id.serial != 0) return;
  if (event.id.worker == WorkerId::None && known != nullptr &&
      (*run_.texts)[known->content] == (*run_.texts)[event.content]) {
    event.id = known->id.request;
    return;
  }
  if (event.id.worker == WorkerId::None && makesAnEntry(event)) event.id.worker = event.worker;
  if (!state_.has(event.id.worker)) return;
  const WorkerState& owner = state_[event.id.worker];
  const bool isStillIts =
      known != nullptr && known->owner() == event.id.worker && event.as<Lease>() != Lease::None;
  event.id.serial = isStillIts                            ? known->id.request.serial
                    : owner.strandedSerial != 0           ? owner.strandedSerial
                    : owner.holdOn(event.lock) != nullptr ? owner.holdOn(event.lock)->take
                                                          : owner.take;
}

// The worker worked such a deadline out as it made its call.
void Account::readDeadline(Event& event) const {
  if (event.as<Lease>() != Lease::None || (*run_.texts)[event.content].starts_with("0:") ||
      !state_.has(event.id.worker))
    return;
  event.with(Lease::Deadline).value = toMilliseconds(run_.scenario.workloadOf(event.id.worker).ttl);
  if (const auto calls = calls_.of(event.id.worker); !calls.empty() && event.lagUs == 0)
    event.happenedSince(calls.front().at);
}

void Account::set(Event& event) {
  const std::string_view name = (*run_.texts)[event.name];
  const bool entry = makesAnEntry(event);
  const Item* known = find(event.server, name);
  findOwner(event, known);
  if (entry && run_.lock.hasDeadlineInValue) readDeadline(event);
  // A script's string may become an entry as it is given a TTL.
  if (known != nullptr && entry && !isEntry(*known) && event.id.worker == WorkerId::None &&
      state_.has(event.worker))
    event.id = {event.worker, state_[event.worker].take};
  if (known != nullptr && known->id.request == event.id) return update(*known, event);
  if (known != nullptr) replace(*known, event);

  event.number = static_cast<std::int32_t>(++lastNumber_ & INT32_MAX);
  places_[static_cast<std::size_t>(event.server)][name] = {event.number, event.lock};
  if (entry) event.kind = Kind::EntryCreated;
  commit_(event);
  if (!entry && event.form == Form::SortedSetMember && state_.has(event.id.worker))
    commit_(Event{.at = event.at,
                  .worker = event.id.worker,
                  .id = event.id,
                  .number = event.number,
                  .name = event.name,
                  .lock = event.lock,
                  .kind = Kind::WatchSet,
                  .server = event.server}
                .with(Watching::Turn));
}

void Account::replace(const Item& known, const Event& event) {
  const Removal cause =
      event.worker == WorkerId::None ? (hasLostData_ ? Removal::ServerLostIt : Removal::FromOutside)
      : known.lease == Lease::Deadline && isPastDeadline(known, event.at) ? Removal::Expired
      : event.worker == known.owner() && event.id.worker != event.worker  ? Removal::Released
                                                                          : Removal::TakenOver;
  remove(known, cause, event.worker, event.at, event.at);
}

void Account::update(const Item& known, Event& event) {
  const auto lease = event.as<Lease>();
  const bool hasNewContent = (*run_.texts)[known.content] != (*run_.texts)[event.content] ||
                             known.version != event.version;
  const Duration ttl = 1ms * event.value;
  // A look at a TTL can differ from the last by how long the two took.
  const bool isAsExpected = event.since() + ttl <= known.ttlSetAt + known.ttl + ttlSlack &&
                            event.at + ttl >= known.ttlAskedAt + known.ttl - ttlSlack;
  const bool hasNewLease = lease != known.lease || (lease == Lease::Deadline && hasNewContent) ||
                           (lease == Lease::Ttl &&
                            (!isAsExpected || (event.worker != WorkerId::None && !run_.isSampled)));
  const bool isOfTheWholeSet = run_.lock.isDriven() && hasOwnDeadline(known) && isEntry(known) &&
                               event.worker != known.owner();
  if (!hasNewContent && (!hasNewLease || isOfTheWholeSet)) return;
  event.number = known.id.number;
  if (hasNewLease && isEntry(known)) event.kind = Kind::EntryRenewed;
  commit_(event);
}

}  // namespace locklab
