#include "core/analysis/exclusion_check.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/analysis/cause_phrases.h"

namespace locklab {

namespace {

/// The holder that a finding sets against its newcomer, which is the last.
WorkerId earlierOf(const Finding& finding) {
  return finding.workers[finding.workers.size() - 2];
}

Cause unknownCauseOf(const Finding& finding) {
  return Causes::ofTwoHoldersUnknown(earlierOf(finding), finding.workers.back(), finding.at);
}

/// Of several readers or permit holders, it takes the one that has lost its lease. False if the
/// history shows no reason.
bool explain(Finding& finding, const Causes& causes) {
  const auto isStillInIt = [&](WorkerId id) { return causes.logs()[id].beganAt <= finding.at; };
  if (!isStillInIt(finding.workers.back())) return false;
  for (auto earlier = finding.workers.rbegin() + 1; earlier != finding.workers.rend(); ++earlier) {
    const std::optional<Cause> cause =
        isStillInIt(*earlier)
            ? causes.ofTwoHolders(*earlier, finding.workers.back(), finding.locks.front())
            : std::nullopt;
    if (!cause) continue;
    finding.cause = *cause;
    std::rotate(finding.workers.rbegin() + 1, earlier, earlier + 1);
    return true;
  }
  return false;
}

bool endsABackedHold(const Event& removal, const State& state) {
  return state.has(removal.id.worker) && !state[removal.lock].backs(removal.id) &&
         std::ranges::contains(state[removal.id.worker].holds,
                               Hold{removal.lock, removal.id.serial});
}

}  // namespace

void ExclusionCheck::add(const Event& event, const State& state, const Causes& causes) {
  switch (event.kind) {
    case Kind::EntryRemoved:
      // A script may rightly take others out of its queue.
      if (!causes.lock().isForeign() || endsABackedHold(event, state)) remove(event, state);
      if (anyUnexplained_) explainLate(causes);
      break;
    case Kind::Granted: grant(event, state, causes); break;
    case Kind::LockLost:
    case Kind::ReleaseBegan:
      std::erase_if(holds_[indexOf(event.worker)], [&](const Held& held) {
        return state[event.worker].holdOn(held.lock) == nullptr;
      });
      break;
    case Kind::RunEnded:
      // What was lost of a recording may have held an overlap.
      if (event.as<Ending>() == Ending::CutShort && !doubtfulAt_) doubtfulAt_ = event.at;
      break;
    case Kind::Died:
      for (const Held& held : holds_[indexOf(event.worker)]) withdraw(event, held);
      [[fallthrough]];
    case Kind::Abandoned: holds_[indexOf(event.worker)].clear(); break;
    default: break;
  }
}

void ExclusionCheck::grant(const Event& event, const State& state, const Causes& causes) {
  std::vector<Held>& holds = holds_[indexOf(event.worker)];
  if (std::ranges::contains(holds, event.lock, &Held::lock)) return;
  holds.push_back({event.lock, event.mode, event.at});
  permits_ = state.permits;
  const LockState& lock = state[event.lock];
  const Overlap overlap{event.at, event.lock, static_cast<std::int32_t>(lock.holders.size()),
                        lock.writers};
  if (overlap.holders > mostSoFar_ || isViolation(overlap)) overlaps_.push_back(overlap);
  mostSoFar_ = std::max(mostSoFar_, overlap.holders);
  if (!isViolation(overlap)) return;
  if (!violatedAt_) violatedAt_ = event.at;
  if (tooMany_.size() == mostFindingsOfAKind) return;
  Finding& finding = tooMany_.emplace_back(
      Finding{.kind = permits_ > 1 ? FindingKind::OverCapacity : FindingKind::TwoHolders,
              .at = event.at,
              .workers = {},
              .cause = {},
              .locks = {event.lock}});
  for (const Holder& holder : lock.holders) {
    if (holder.worker == event.worker || holder.mode == Mode::Write || event.mode == Mode::Write)
      finding.workers.push_back(holder.worker);
  }
  if (explain(finding, causes)) return;
  finding.cause = unknownCauseOf(finding);
  anyUnexplained_ = true;
}

void ExclusionCheck::explainLate(const Causes& causes) {
  anyUnexplained_ = false;
  for (Finding& finding : tooMany_) {
    const bool isOpen = finding.cause.text.phrase == phrase::twoHoldersUnknown &&
                        causes.logs()[finding.workers.back()].beganAt <= finding.at;
    if (isOpen && !explain(finding, causes)) anyUnexplained_ = true;
  }
}

void ExclusionCheck::remove(const Event& event, const State& state) {
  const WorkerId owner = event.id.worker;
  if (event.as<Removal>() != Removal::Released || isOwnRelease(event) || !state.has(owner) ||
      state.removed.empty() || ++foreignCount_ > std::int64_t{mostFindingsOfAKind})
    return;
  foreign_.push_back(
      {FindingKind::ForeignRelease,
       event.at,
       {event.worker, owner},
       {{phrase::foreignRelease, {event.worker, owner, Moment{event.at}}}, {event.worker}},
       {},
       {},
       {event.lock}});
}

// A death that is learnt late may have come before grants that seemed to overlap the hold.
void ExclusionCheck::withdraw(const Event& death, const Held& held) {
  const Time certainUntil = std::max(death.since(), held.since);
  const auto doubtful = std::ranges::upper_bound(overlaps_, certainUntil, {}, &Overlap::at);
  if (doubtful == overlaps_.end()) return;
  for (Overlap& overlap : std::span{doubtful, overlaps_.end()}) {
    if (overlap.lock != held.lock) continue;
    const bool wasViolation = isViolation(overlap);
    --overlap.holders;
    overlap.writers -= held.mode == Mode::Write ? 1 : 0;
    if (wasViolation && !isViolation(overlap) && !doubtfulAt_) doubtfulAt_ = overlap.at;
  }
  mostSoFar_ = mostHolders();
  const auto first =
      std::ranges::find_if(overlaps_, [&](const Overlap& overlap) { return isViolation(overlap); });
  violatedAt_ = first == overlaps_.end() ? std::nullopt : std::optional{first->at};
  for (Finding& finding : tooMany_) {
    if (finding.at <= certainUntil || finding.locks.front() != held.lock) continue;
    const bool isNamed =
        death.worker == earlierOf(finding) || death.worker == finding.workers.back();
    std::erase(finding.workers, death.worker);
    if (isNamed && finding.workers.size() >= 2) finding.cause = unknownCauseOf(finding);
  }
  std::erase_if(tooMany_,
                [&](const Finding& finding) { return std::ssize(finding.workers) <= permits_; });
}

Verdict ExclusionCheck::verdictAt(Time time) const {
  if (violatedAt_ && *violatedAt_ <= time) return Verdict::Violated;
  return doubtfulAt_ && *doubtfulAt_ <= time ? Verdict::Unknown : Verdict::Ok;
}

std::int32_t ExclusionCheck::mostHolders() const {
  return overlaps_.empty() ? 0 : std::ranges::max(overlaps_, {}, &Overlap::holders).holders;
}

void ExclusionCheck::collect(std::vector<Finding>& findings, const Causes& causes) const {
  for (const std::vector<Finding>* own : {&foreign_, &tooMany_}) {
    for (Finding finding : *own) {
      Message& text = finding.cause.text;
      causes.sayWhatIsKnown(text);
      if (finding.kind == FindingKind::OverCapacity)
        text = joined({phrase::overCapacity, {std::ssize(finding.workers), permits_}}, text);
      text = causes.about(finding.locks.front(), text);
      findings.push_back(std::move(finding));
    }
  }
}

}  // namespace locklab
