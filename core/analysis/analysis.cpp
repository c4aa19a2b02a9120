#include "core/analysis/analysis.h"

#include <algorithm>

namespace locklab {

Analysis::Analysis(const RunHeader& header)
    : hasLock_(header.lock.rule != OwnerRule::NoLock),
      exclusion_(header.scenario.workerCount),
      stock_(header),
      progress_(header.scenario),
      fairness_(header.scenario.workerCount) {}

void Analysis::add(const Event& event, const State& state) {
  ++eventCount_;
  end_ = event.at;
  exclusion_.add(event, state);
  stock_.add(event, state);
  progress_.add(event, state);
  fairness_.add(event);
}

Verdicts Analysis::verdictsAt(Time time) const {
  return {hasLock_ ? exclusion_.verdictAt(time) : Verdict::None, stock_.verdictAt(time),
          progress_.verdictAt(time)};
}

std::vector<Finding> Analysis::findingsAt(Time time) const {
  std::vector<Finding> findings;
  exclusion_.collect(findings);
  stock_.collect(findings);
  fairness_.collect(findings);
  if (const Finding* stuck = progress_.findingAt(time)) findings.push_back(*stuck);
  std::erase_if(findings, [&](const Finding& finding) { return finding.at > time; });
  std::ranges::sort(findings, {}, [](const Finding& finding) {
    return std::tie(finding.at, finding.kind, finding.workers);
  });
  return findings;
}

}  // namespace locklab
