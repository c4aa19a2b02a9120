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
    case Kind::ClockJumped: workers_[indexOf(event.worker)].clockIsAhead = event.value > 0; break;
    case Kind::RunEnded:
      // What was lost of a recording may have held an overlap.
      if (event.as<Ending>() == Ending::CutShort && !doubtfulAt_) doubtfulAt_ = event.at;
      break;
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
                           explain(earlier, event.worker, event.at, state)});
  }
}

void ExclusionCheck::remove(const Event& event, const State& state) {
  const WorkerId owner = event.id.worker;
  const bool released = event.as<Removal>() == Removal::Released;
  if (!state.has(owner) || state.removed.empty() || (released && event.worker == owner)) return;

  // Of several entries, the one that counts is the one that cost the majority.
  std::optional<LostLease>& lost = workers_[indexOf(owner)].lostLease;
  if (!lost && !state.backs(owner)) lost = {causeOf(event, state), event.at, event.worker};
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

Phrase ExclusionCheck::causeOf(const Event& removal, const State& state) const {
  const bool byWorker = state.has(removal.worker);
  switch (removal.as<Removal>()) {
    case Removal::Released:
      if (byWorker && state[removal.worker].phase == Phase::Waiting) return phrase::twoHoldersLoser;
      return byWorker && workers_[indexOf(removal.worker)].lostLease ? phrase::twoHoldersSlow
                                                                     : phrase::twoHoldersForeign;
    case Removal::TakenOver:
      return byWorker && workers_[indexOf(removal.worker)].clockIsAhead
                 ? phrase::twoHoldersClock
                 : phrase::twoHoldersTakenOver;
    case Removal::ExpiredByFault: return phrase::twoHoldersExpired;
    case Removal::FromOutside: return phrase::twoHoldersOutside;
    case Removal::ServerLostIt: return phrase::twoHoldersForgotten;
    case Removal::ConnectionDropped: return phrase::twoHoldersDropped;
    case Removal::Expired: break;
  }
  const WorkerState& owner = state[removal.id.worker];
  const bool session = state.removed.back().entry.lease == Lease::Session;
  if (owner.health == Health::Paused)
    return session ? phrase::twoHoldersPausedSession : phrase::twoHoldersPausedTtl;
  if (owner.cutFrom != ServerSet::None) return phrase::twoHoldersCutOff;
  return session ? phrase::twoHoldersSession : phrase::twoHoldersTtl;
}

Message ExclusionCheck::explain(WorkerId first, WorkerId second, Time at,
                                const State& state) const {
  // A grant that is read late makes the newcomer the one without a lease.
  if (!workers_[indexOf(first)].lostLease && workers_[indexOf(second)].lostLease)
    std::swap(first, second);
  if (const auto& lost = workers_[indexOf(first)].lostLease)
    return {lost->cause, {first, second, Moment{lost->at}, lost->remover}};
  const bool noServerKnows = state.entries.empty() && state.removed.empty();
  return {noServerKnows && state[first].pid != state[second].pid ? phrase::twoHoldersProcesses
                                                                 : phrase::twoHolders,
          {first, second, Moment{at}}};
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
