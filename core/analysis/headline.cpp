#include "core/analysis/headline.h"

#include <algorithm>

#include "core/text/describe.h"
#include "core/text/phrases.h"

namespace locklab {
namespace {

// The stock left is never the headline, since most broken runs end at 0 too.
Message titleOf(const Verdicts& verdicts, std::int64_t had, const State& state) {
  const std::int64_t sold = state.tally.sold;
  if (verdicts.stock == Verdict::None) {
    if (verdicts.progress == Verdict::Violated)
      return {phrase::servedThenStuck, {state.tally.served()}};
    if (verdicts.exclusion == Verdict::Violated) return {phrase::overCapacityHeadline};
    return {phrase::servedCount, {state.tally.served()}};
  }
  if (verdicts.stock == Verdict::Violated) {
    if (sold > had) return {phrase::oversold, {sold, had, sold - had}};
    if (sold > had - state.stock) return {phrase::salesUncounted, {sold, had - state.stock}};
    return {phrase::updateLost, {sold, had}};
  }
  if (verdicts.progress == Verdict::Violated) return {phrase::stuckHeadline, {sold, had}};
  if (verdicts.exclusion == Verdict::Violated) return {phrase::twoHoldersHeadline};
  if (verdicts.stock == Verdict::Unknown) return {phrase::stockUnknown, {sold, had}};
  return {state.ending ? phrase::soldInAll : phrase::soldSoFar, {sold, had}};
}

Message situation(Time time, const RunHeader& header, const Analysis& analysis,
                  const State& state) {
  if (header.lock.rule == OwnerRule::NoLock) return {phrase::noLock};
  const std::int64_t waiting =
      std::ranges::count(state.workers, Phase::Waiting, &WorkerState::phase);
  if (const Finding* deadlock = analysis.deadlocks().standingAt(time)) return deadlock->cause.text;
  if (state.locks.size() > 1) {
    const std::int64_t held = std::ranges::count_if(
        state.locks, [](const LockState& each) { return !each.holders.empty(); });
    return {phrase::locksAndWait, {held, std::ssize(state.locks), waiting}};
  }
  const LockState& only = state.locks.front();
  if (state.permits > 1)
    return {phrase::permitsAndWait, {freePermits(only, header), state.permits, waiting}};
  if (only.holders.size() > 1 && only.writers == 0)
    return {phrase::readersAndWait, {std::ssize(only.holders), waiting}};
  // Which of a script's entries is the lock is not known, so only a holder can be named.
  const bool isUnknown = header.lock.isForeign() && only.entries.size() > 1;
  const bool hasPassedOn =
      header.lock.isForeign() && !only.holders.empty() && state.holder() != only.owner();
  const WorkerId owner = isUnknown || hasPassedOn ? WorkerId::None : only.owner();
  // A restart does not undo the death that left the entry.
  const auto* death =
      state.has(owner) ? analysis.causes().logs().deathIn(only.ownersEntry()->id.request) : nullptr;
  if (death != nullptr ? death->at <= time
                       : state.has(owner) && state[owner].health == Health::Dead) {
    const auto deadline = state.deadline(*only.ownersEntry());
    if (!deadline) return {phrase::deadNoLease, {owner}};
    const auto left =
        std::chrono::ceil<std::chrono::duration<std::int64_t, std::deci>>(*deadline - time);
    return {phrase::deadLeaseRuns, {owner, std::max<Duration>(left, 100ms)}};
  }
  if (state.has(owner) && state[owner].health == Health::Paused) {
    return {phrase::pausedAndWait, {owner, waiting}};
  }
  if (only.holders.empty()) return {phrase::nobodyHolds, {waiting}};
  return {phrase::holdsAndWait, {state.holder(), waiting}};
}

Message howItEnded(Ending ending, const Analysis& analysis) {
  Message text = describeEnding(ending, analysis.end());
  if (!analysis.openWaits().empty())
    return joined(std::move(text), analysis.openWaits().front().text);
  if (const auto& troubles = analysis.drivers().troubles(); !troubles.empty())
    return joined(std::move(text), troubles.front().text);
  if (const auto& move = analysis.faults().missedMove()) return joined(std::move(text), move->text);
  const std::vector<MissedFault>& missed = analysis.faults().missed();
  return missed.empty() ? text : joined(std::move(text), missed.front().text);
}

}  // namespace

Headline headlineAt(Time time, const RunHeader& header, const Analysis& analysis,
                    const State& state) {
  const Verdicts verdicts = analysis.verdictsAt(time);
  Headline headline{verdicts, titleOf(verdicts, header.scenario.stock, state)};
  if (verdicts.any(Verdict::Violated)) {
    const std::vector<Finding> findings = analysis.findingsAt(time);
    for (const auto kind :
         {FindingKind::LostUpdate, FindingKind::ChangedUnderReader, FindingKind::Stuck,
          FindingKind::TwoHolders, FindingKind::OverCapacity}) {
      const auto found = std::ranges::find(findings, kind, &Finding::kind);
      if (found == findings.end()) continue;
      if (kind == FindingKind::ChangedUnderReader && analysis.stock().lostUpdates(state) == 0)
        headline.title = {phrase::changedHeadline};
      headline.detail = found->cause.text;
      headline.findingAt = found->at;
      return headline;
    }
  }
  headline.detail =
      state.ending ? howItEnded(*state.ending, analysis) : situation(time, header, analysis, state);
  return headline;
}

}  // namespace locklab
