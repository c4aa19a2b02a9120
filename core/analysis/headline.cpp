#include "core/analysis/headline.h"

#include <algorithm>

#include "core/text/describe.h"
#include "core/text/phrases.h"

namespace locklab {
namespace {

// The stock left is never the headline, since most broken runs end at 0 too.
Message titleOf(const Verdicts& verdicts, std::int64_t had, const State& state) {
  const std::int64_t sold = state.tally.sold;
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

Message situation(Time time, const LockDesign& lock, const Analysis& analysis, const State& state) {
  if (lock.rule == OwnerRule::NoLock) return {phrase::noLock};
  const std::int64_t waiting =
      std::ranges::count(state.workers, Phase::Waiting, &WorkerState::phase);
  const WorkerId owner = state.owner();
  // A restart does not undo the death that left the entry.
  const auto* death = state.has(owner)
                          ? analysis.causes().logs().deathIn(state.ownersEntry()->id.request)
                          : nullptr;
  if (death != nullptr ? death->at <= time
                       : state.has(owner) && state[owner].health == Health::Dead) {
    const auto deadline = state.deadline(*state.ownersEntry());
    if (!deadline) return {phrase::deadNoLease, {owner}};
    const auto left =
        std::chrono::ceil<std::chrono::duration<std::int64_t, std::deci>>(*deadline - time);
    return {phrase::deadLeaseRuns, {owner, std::max<Duration>(left, 100ms)}};
  }
  if (state.has(owner) && state[owner].health == Health::Paused) {
    return {phrase::pausedAndWait, {owner, waiting}};
  }
  if (state.holders.empty()) return {phrase::nobodyHolds, {waiting}};
  return {phrase::holdsAndWait, {state.holder(), waiting}};
}

Message howItEnded(Ending ending, const Analysis& analysis) {
  Message text = describeEnding(ending, analysis.end());
  if (!analysis.openWaits().empty())
    return joined(std::move(text), analysis.openWaits().front().text);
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
    for (const auto kind : {FindingKind::LostUpdate, FindingKind::Stuck, FindingKind::TwoHolders}) {
      const auto found = std::ranges::find(findings, kind, &Finding::kind);
      if (found == findings.end()) continue;
      headline.detail = found->cause.text;
      headline.findingAt = found->at;
      return headline;
    }
  }
  headline.detail = state.ending ? howItEnded(*state.ending, analysis)
                                 : situation(time, header.lock, analysis, state);
  return headline;
}

}  // namespace locklab
