#include "core/analysis/exclusion_check.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/analysis/cause_phrases.h"

namespace locklab {

namespace {

/// The holder that a two-holders finding sets against its newcomer, which is the last.
WorkerId earlierOf(const Finding& finding) {
  return finding.workers[finding.workers.size() - 2];
}

Cause unknownCauseOf(const Finding& finding) {
  return Causes::ofTwoHoldersUnknown(earlierOf(finding), finding.workers.back(), finding.at);
}

}  // namespace

void ExclusionCheck::add(const Event& event, const State& state, const Causes& causes) {
  switch (event.kind) {
    case Kind::EntryRemoved:
      remove(event, state);
      if (anyUnexplained_) explainLate(causes);
      break;
    case Kind::Granted: grant(event, state, causes); break;
    case Kind::ReleaseBegan: heldSince_[indexOf(event.worker)].reset(); break;
    case Kind::RunEnded:
      // What was lost of a recording may have held an overlap.
      if (event.as<Ending>() == Ending::CutShort && !doubtfulAt_) doubtfulAt_ = event.at;
      break;
    case Kind::Died: withdraw(event); break;
    default: break;
  }
}

void ExclusionCheck::grant(const Event& event, const State& state, const Causes& causes) {
  anyGrant_ = true;
  heldSince_[indexOf(event.worker)] = event.at;
  if (state.holders.size() < 2) return;
  overlaps_.push_back({event.at, static_cast<std::int32_t>(state.holders.size())});
  if (twoHolders_.size() == mostFindingsOfAKind) return;

  Finding& finding =
      twoHolders_.emplace_back(Finding{FindingKind::TwoHolders, event.at, state.holders});
  const std::optional<Cause> cause = causes.ofTwoHolders(earlierOf(finding), event.worker);
  finding.cause = cause.value_or(unknownCauseOf(finding));
  anyUnexplained_ = anyUnexplained_ || !cause;
}

void ExclusionCheck::explainLate(const Causes& causes) {
  anyUnexplained_ = false;
  for (Finding& finding : twoHolders_) {
    const auto isStillInIt = [&](WorkerId id) { return causes.logs()[id].grantedAt <= finding.at; };
    if (finding.cause.text.phrase != phrase::twoHoldersUnknown ||
        !isStillInIt(earlierOf(finding)) || !isStillInIt(finding.workers.back()))
      continue;
    const std::optional<Cause> cause =
        causes.ofTwoHolders(earlierOf(finding), finding.workers.back());
    if (cause) finding.cause = *cause;
    anyUnexplained_ = anyUnexplained_ || !cause;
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
       {{phrase::foreignRelease, {event.worker, owner, Moment{event.at}}}, {event.worker}}});
}

// A death that is learnt late may have come before grants that seemed to overlap the hold.
void ExclusionCheck::withdraw(const Event& death) {
  const auto heldSince = std::exchange(heldSince_[indexOf(death.worker)], std::nullopt);
  if (!heldSince) return;
  const Time certainUntil = std::max(death.since(), *heldSince);

  const auto doubtful = std::ranges::upper_bound(overlaps_, certainUntil, {}, &Overlap::at);
  for (Overlap& overlap : std::span{doubtful, overlaps_.end()}) {
    if (--overlap.holders < 2 && !doubtfulAt_) doubtfulAt_ = overlap.at;
  }
  const auto isGone = [](const Overlap& overlap) { return overlap.holders < 2; };
  overlaps_.erase(std::remove_if(doubtful, overlaps_.end(), isGone), overlaps_.end());

  for (Finding& finding : twoHolders_) {
    if (finding.at <= certainUntil) continue;
    const bool isNamed =
        death.worker == earlierOf(finding) || death.worker == finding.workers.back();
    std::erase(finding.workers, death.worker);
    if (isNamed && finding.workers.size() >= 2) finding.cause = unknownCauseOf(finding);
  }
  std::erase_if(twoHolders_, [](const Finding& finding) { return finding.workers.size() < 2; });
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
