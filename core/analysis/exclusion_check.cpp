#include "core/analysis/exclusion_check.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/text/phrases.h"

namespace locklab {

void ExclusionCheck::add(const Event& event, const State& state) {
  switch (event.kind) {
    case Kind::RequestBegan: workers_[indexOf(event.worker)].lostLease.reset(); break;
    case Kind::EntryCreated:
      if (state.has(event.id.worker)) workers_[indexOf(event.id.worker)].lostLease.reset();
      break;
    case Kind::EntryRemoved: remove(event, state); break;
    case Kind::Granted: grant(event, state); break;
    case Kind::ReleaseBegan: workers_[indexOf(event.worker)].heldSince.reset(); break;
    case Kind::Died: withdraw(event); break;
    default: break;
  }
}

void ExclusionCheck::grant(const Event& event, const State& state) {
  anyGrant_ = true;
  workers_[indexOf(event.worker)].heldSince = event.at;
  if (state.holders.size() < 2) return;

  overlaps_.push_back({event.at, static_cast<std::int32_t>(state.holders.size())});
  if (twoHolders_.size() < mostFindingsOfAKind) {
    const WorkerId earlier = state.holders[state.holders.size() - 2];
    twoHolders_.push_back({FindingKind::TwoHolders, event.at, state.holders,
                           explain(earlier, event.worker, event.at)});
  }
}

void ExclusionCheck::remove(const Event& event, const State& state) {
  const WorkerId owner = event.id.worker;
  const bool released = event.as<Removal>() == Removal::Released;
  if (!state.has(owner) || state.removed.empty() || (released && event.worker == owner)) return;

  workers_[indexOf(owner)].lostLease = {state.removed.back(), event.worker,
                                        state[owner].health == Health::Paused};
  if (released && ++foreignCount_ <= std::int64_t{mostFindingsOfAKind}) {
    foreign_.push_back({FindingKind::ForeignRelease,
                        event.at,
                        {event.worker, owner},
                        {phrase::foreignRelease, {event.worker, owner, Moment{event.at}}}});
  }
}

// A death that is learnt late may have come before grants that seemed to overlap the hold.
void ExclusionCheck::withdraw(const Event& death) {
  const auto heldSince = std::exchange(workers_[indexOf(death.worker)].heldSince, std::nullopt);
  if (!heldSince) return;
  const Time certainUntil = std::max(death.since(), *heldSince);

  const auto doubtful = std::ranges::upper_bound(overlaps_, certainUntil, {}, &Overlap::at);
  for (Overlap& overlap : std::span{doubtful, overlaps_.end()}) {
    if (--overlap.holders < 2 && !doubtfulAt_) doubtfulAt_ = overlap.at;
  }
  const auto isGone = [](const Overlap& overlap) { return overlap.holders < 2; };
  overlaps_.erase(std::remove_if(doubtful, overlaps_.end(), isGone), overlaps_.end());

  for (Finding& finding : twoHolders_) {
    if (finding.at > certainUntil) std::erase(finding.workers, death.worker);
  }
  std::erase_if(twoHolders_, [](const Finding& finding) { return finding.workers.size() < 2; });
}

Message ExclusionCheck::explain(WorkerId first, WorkerId second, Time at) const {
  // A grant that is read late makes the newcomer the one without a lease.
  if (!workers_[indexOf(first)].lostLease && workers_[indexOf(second)].lostLease) {
    std::swap(first, second);
  }
  const auto& lost = workers_[indexOf(first)].lostLease;
  if (!lost) return {phrase::twoHolders, {first, second, Moment{at}}};

  const bool ttl = lost->removal.entry.lease == Lease::Ttl;
  Phrase cause = phrase::twoHoldersOutside;
  switch (lost->removal.cause) {
    case Removal::Released: cause = phrase::twoHoldersForeign; break;
    case Removal::ExpiredByFault: cause = phrase::twoHoldersExpired; break;
    case Removal::FromOutside: break;
    case Removal::Expired:
      if (lost->paused) {
        cause = ttl ? phrase::twoHoldersPausedTtl : phrase::twoHoldersPausedSession;
      } else {
        cause = ttl ? phrase::twoHoldersTtl : phrase::twoHoldersSession;
      }
  }
  return {cause, {first, second, Moment{lost->removal.at}, lost->remover}};
}

Verdict ExclusionCheck::verdictAt(Time time) const {
  if (!overlaps_.empty() && overlaps_.front().at <= time) return Verdict::Violated;
  return doubtfulAt_ && *doubtfulAt_ <= time ? Verdict::Unknown : Verdict::Ok;
}

std::int32_t ExclusionCheck::mostHolders() const {
  if (overlaps_.empty()) return anyGrant_ ? 1 : 0;
  return std::ranges::max(overlaps_, {}, &Overlap::holders).holders;
}

void ExclusionCheck::collect(std::vector<Finding>& findings) const {
  findings.insert(findings.end(), foreign_.begin(), foreign_.end());
  findings.insert(findings.end(), twoHolders_.begin(), twoHolders_.end());
}

}  // namespace locklab
