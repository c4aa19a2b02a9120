#include "core/run/sampler.h"

#include <algorithm>
#include <unordered_map>

namespace locklab {

Sampler::Span* Sampler::spanOf(const Event& call) {
  if (isOfTheSale(call) || (call.purpose != Purpose::Change && call.step != Step::Release) ||
      call.purpose == Purpose::Look)
    return nullptr;
  Acts& acts = acts_[indexOf(call.worker)];
  return call.step == Step::Release ? &acts.release
         : call.step == Step::Renew ? &acts.renewal
                                    : &acts.change;
}

bool Sampler::note(const Event& event) {
  if (isAboutAnItem(event.kind)) ++itemEvents_;
  if (run_.lock.rule == OwnerRule::RowLock) followRowLock(event);
  if (event.kind == Kind::Called) {
    Span* span = spanOf(event);
    if (span != nullptr && !span->fits(lastSince_)) *span = {.from = event.at, .lock = event.lock};
    if (span != nullptr && span->lock != event.lock) span->lock.reset();
    if (span != nullptr) span->isOpen = true;
    // A call that waits may have joined a queue.
    return blocks(event.purpose);
  }
  if (event.kind != Kind::Answered)
    return event.kind == Kind::Died || event.kind == Kind::Disconnected ||
           event.kind == Kind::CutOff;
  const bool mayHaveActed = event.as<Status>() == Status::Ok || inDoubt(event.as<Status>());
  if (Span* span = spanOf(event)) {
    span->isOpen = false;
    if (mayHaveActed) span->until = event.at;
  }
  return mayHaveActed && !isOfTheSale(event) && event.purpose != Purpose::Look;
}

void Sampler::followRowLock(const Event& event) {
  if (event.kind == Kind::Answered && event.purpose == Purpose::LockStock &&
      event.as<Status>() == Status::Ok) {
    rowsHolder_ = event.id;
    hasHolderDropped_ = false;
  }
  const bool isRestart = event.kind == Kind::FaultFired && hitsAServer(event.as<FaultKind>());
  if (isRestart) rowsHolder_ = {};
  if (!state_.has(event.worker) || event.worker != rowsHolder_.worker) return;
  hasHolderDropped_ = hasHolderDropped_ || event.kind == Kind::Died ||
                      (event.kind == Kind::Disconnected &&
                       contains(static_cast<ServerSet>(event.value), Server::MySql));
  // MySQL hears of a drop behind a partition when that heals, unless the kernel closed the socket.
  const bool isHeard = !contains(state_[event.worker].cutFrom, Server::MySql) ||
                       (event.kind == Kind::Died && event.as<Death>() != Death::SocketsCut);
  const bool hasCommitted =
      event.kind == Kind::Answered && event.step == Step::Release && isAnswer(event.as<Status>());
  const bool isKilled =
      event.kind == Kind::FaultFired && event.as<FaultKind>() == FaultKind::Expire;
  if ((hasHolderDropped_ && isHeard) || hasCommitted || isKilled) rowsHolder_ = {};
}

// MySQL says only that the row is locked. If no worker has said that it has it, it is one that
// cannot.
bool Sampler::findRowLocksOwner(Event& lock, Outcome& outcome) const {
  lock.id = rowsHolder_;
  if (state_.has(lock.id.worker)) return true;
  std::int64_t silent = 0;
  for (std::size_t i = 0; i < state_.workers.size(); ++i) {
    if (!state_.workers[i].maySilentlyHold()) continue;
    lock.id = {workerAt(i)};
    if (state_.locks.front().owner() == lock.id.worker) return true;
    ++silent;
  }
  outcome.isSilentlyHeld = silent > 1;
  outcome.isUnchanged = outcome.isUnchanged && silent > 0;
  return silent == 1;
}

// A lock that names only its connection is another once its worker has released it and asked again.
bool Sampler::isSame(const Item& entry, RequestId seen) const {
  if (seen.serial != 0) return seen == entry.id.request;
  if (seen.worker != entry.owner() || !state_.has(seen.worker)) return seen.worker == entry.owner();
  return state_[seen.worker].isCurrent(entry.id.request) ||
         state_[seen.worker].cutFrom != ServerSet::None;
}

Sampler::Outcome Sampler::reconcile(Survey& survey, Time now) {
  const std::int64_t eventsBefore = itemEvents_;
  Outcome outcome;
  std::erase_if(survey.items, [&](Event& item) {
    return run_.lock.rule == OwnerRule::RowLock && !findRowLocksOwner(item, outcome);
  });
  std::unordered_map<std::string_view, const Event*> seen;
  for (const Event& item : survey.items) seen[(*run_.texts)[item.name]] = &item;
  for (const std::string& name : survey.unread) {
    seen[name] = nullptr;
    outcome.isUnchanged = outcome.isUnchanged && account_.find(Server::ZooKeeper, name) != nullptr;
  }

  std::vector<std::pair<Item, WorkerId>> gone;
  for (const LockState& lock : state_.locks) {
    for (const Item& item : lock.entries) {
      const auto found = seen.find((*run_.texts)[item.name]);
      if (found == seen.end()) {
        gone.emplace_back(item, WorkerId::None);
      } else if (found->second != nullptr && !isSame(item, found->second->id)) {
        gone.emplace_back(item, found->second->id.worker);
      }
    }
    for (const Item& item : lock.data) {
      if (!seen.contains((*run_.texts)[item.name])) gone.emplace_back(item, WorkerId::None);
    }
  }
  for (const auto& [item, successor] : gone) remove(item, successor, now);
  for (Event& item : survey.items) {
    item.at = now;
    const Item* known = account_.find(item.server, (*run_.texts)[item.name]);
    if (known != nullptr && state_.has(known->owner()) &&
        acts_[indexOf(known->owner())].renewal.fits(lastSince_))
      item.worker = known->owner();
    account_.accept(item.happenedSince(survey.since));
  }
  lastSince_ = survey.since;
  outcome.isUnchanged = outcome.isUnchanged && itemEvents_ == eventsBefore;
  return outcome;
}

void Sampler::remove(const Item& item, WorkerId successor, Time now) {
  const auto [cause, author] = account_.isEntry(item) ? causeOf(item, successor, now)
                                                      : std::pair{Removal::Unknown, WorkerId::None};
  account_.remove(item, cause, author, lastSince_, now);
}

std::pair<Removal, WorkerId> Sampler::causeOf(const Item& entry, WorkerId successor,
                                              Time now) const {
  if (const auto byFault = account_.removalByFault(entry, now)) return {*byFault, {}};
  // A session that is pinged is never within a third of its timeout of expiring.
  const Time due = entry.lease == Lease::Session ? state_.deadline(entry).value_or(Time::max()) -
                                                       state_.leaseLength(entry) / 3
                   : Account::isPastDeadline(entry, now) ? entry.ttlAskedAt + entry.ttl - 2ms
                                                         : Time::max();
  std::vector<WorkerId> releasers;
  std::vector<WorkerId> changers;
  for (std::size_t i = 0; i < acts_.size(); ++i) {
    // Only its own connection can give MySQL's lock up.
    // The same holds for a lease in a sorted set, until it has ended.
    if ((entry.lease == Lease::Connection || run_.lock.rule == OwnerRule::Leases) &&
        workerAt(i) != entry.owner())
      continue;
    const auto fits = [&](const Span& span) {
      return span.fits(lastSince_) && span.from < due &&
             span.lock.value_or(entry.lock) == entry.lock;
    };
    if (fits(acts_[i].release)) releasers.push_back(workerAt(i));
    if (fits(acts_[i].change) && workerAt(i) != entry.owner()) changers.push_back(workerAt(i));
  }
  if (std::ranges::count(releasers, entry.owner()) > 0)
    return {Removal::Released, releasers.size() == 1 ? entry.owner() : WorkerId::None};
  if (releasers.empty() && changers.empty()) {
    if (entry.lease == Lease::Connection) return {Removal::ConnectionDropped, {}};
    return {now >= due ? Removal::Expired : Removal::FromOutside, {}};
  }
  if (now >= due) return {Removal::Unknown, {}};
  if (releasers.size() == 1 && changers.empty()) return {Removal::Released, releasers.front()};
  const bool wasTakenOver =
      run_.lock.hasDeadlineInValue && releasers.empty() && changers == std::vector{successor};
  return wasTakenOver ? std::pair{Removal::TakenOver, successor}
                      : std::pair{Removal::Unknown, WorkerId::None};
}

}  // namespace locklab
