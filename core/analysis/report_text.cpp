#include <fmt/core.h>

#include <algorithm>

#include "core/analysis/report.h"
#include "core/scenario/words.h"
#include "core/text/describe.h"

namespace locklab {
namespace {

constexpr std::size_t findingsShown = 10;

std::string findingsText(const std::vector<Finding>& findings) {
  if (findings.empty()) return {};
  std::string text = "\nFindings\n";
  for (std::size_t i = 0; i < std::min(findings.size(), findingsShown); ++i) {
    text += fmt::format("  {:>9}  {}\n", momentText(findings[i].at), render(findings[i].text));
  }
  if (findings.size() > findingsShown) {
    text += fmt::format("  and {} more, which --json lists\n", findings.size() - findingsShown);
  }
  return text;
}

std::string requestsText(const Tally& requests) {
  std::string text = fmt::format("{} sold", requests.sold);
  for (const auto& [count, outcome] : {std::pair{requests.soldOut, "sold out"},
                                       {requests.turnedAway, "turned away"},
                                       {requests.fenced, "fenced"},
                                       {requests.inDoubt, "in doubt"},
                                       {requests.unfinished(), "unfinished"}}) {
    if (count > 0) text += fmt::format(", {} {}", count, outcome);
  }
  return text;
}

}  // namespace

std::string toText(const Report& report) {
  std::string text = report.title.empty() ? "" : withoutControls(report.title) + "\n";
  text += fmt::format("{}, {}, workers: {}, seed: {}\n\n{}.\n", report.recipe, report.engine,
                      report.workers.size(), report.seed, render(report.headline.title));
  text += render(describeEnding(report.ending, report.elapsed)) + "\n\n";

  const auto row = [&](std::string_view label, std::string_view value) {
    text += fmt::format("  {:<11}{}\n", label, value);
  };
  const Verdicts& verdicts = report.verdicts();
  row("Exclusion", verdicts.exclusion == Verdict::None
                       ? "no lock"
                       : fmt::format("{} (most holders at once: {})", nameOf(verdicts.exclusion),
                                     report.mostHolders));
  row("Stock", fmt::format("{} (from {} to {}; lost updates: {})", nameOf(verdicts.stock),
                           report.stockInitial, report.stockFinal, report.lostUpdates));
  row("Progress", nameOf(verdicts.progress));
  text += findingsText(report.findings) + "\n";

  row("Requests", requestsText(report.requests));
  if (verdicts.exclusion != Verdict::None) {
    const Duration longest =
        std::ranges::max(report.workers, {}, &WorkerReport::longestWait).longestWait;
    row("Fairness", fmt::format("{:.0f}% of grants overtook; longest wait {}",
                                100 * report.overtakenShare, roughText(longest)));
  }
  row("Cost", fmt::format("{:.1f} commands a request; {:.1f} wake-ups a release",
                          report.commandsPerRequest, report.wakeUpsPerRelease));
  row("Speed", fmt::format("{:.1f} requests a second", report.requestsPerSecond));
  return text;
}

}  // namespace locklab
