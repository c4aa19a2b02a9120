#include "core/analysis/report.h"

#include <algorithm>

namespace locklab {

Report makeReport(const RunHeader& header, const Analysis& analysis, const State& state,
                  Duration wall) {
  const Scenario& scenario = header.scenario;
  const Time end = analysis.end();
  const Tally& tally = state.tally;
  Report report{
      .scenario = scenario,
      .engine = header.engine,
      .ending = state.ending.value_or(Ending::CutShort),
      .headline = headlineAt(end, header, analysis, state),
      .findings = analysis.findingsAt(end),
      .faultsMissed = analysis.faults().missed(),
      .moveMissed = analysis.faults().missedMove(),
      .waiting = analysis.openWaits(),
      .library = analysis.drivers().library(),
      .errors = analysis.drivers().errors(),
      .driverTroubles = analysis.drivers().troubles(),
      .stockFinal = state.stock,
      .requests = tally,
      .lostUpdates = analysis.stock().lostUpdates(state),
      .oversold = std::max<std::int64_t>(0, tally.sold - scenario.stock),
      .mostHolders = analysis.exclusion().mostHolders(),
      .foreignReleases = analysis.exclusion().foreignReleases(),
      .medianWait = analysis.fairness().waitAtPercentile(50),
      .wait95 = analysis.fairness().waitAtPercentile(95),
      .wait99 = analysis.fairness().waitAtPercentile(99),
      .longestStall = analysis.longestStall(),
      .session = state.grantedSession(),
      .overtakenShare = share(analysis.fairness().overtakesUntil(end), state.grants),
      .wakeUpsPerRelease = share(state.wakeUps, state.releases),
      .commands = state.commands,
      .commandsPerRequest = share(state.commands, tally.started),
      .elapsed = end,
      .requestsPerSecond = 1e9 * share(tally.started - tally.unfinished(), end.count()),
      .wall = wall,
      .events = analysis.eventCount(),
  };
  for (const Fault& click : analysis.faults().clicks()) report.scenario.faults.push_back(click);
  for (std::size_t i = 0; i < state.workers.size(); ++i) {
    const std::int32_t pid = state.workers[i].pid;
    report.workers.push_back({analysis.fairness().figuresOf(workerAt(i), end),
                              pid == 0 ? std::nullopt : std::optional{pid}});
  }
  return report;
}

}  // namespace locklab
