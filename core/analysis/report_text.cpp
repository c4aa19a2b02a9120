#include <fmt/core.h>

#include <algorithm>

#include "core/analysis/report.h"
#include "core/scenario/words.h"
#include "core/text/describe.h"

namespace locklab {
namespace {

constexpr std::size_t linesShown = 10;

template <class Item, class Line>
std::string sectionText(std::string_view heading, const std::vector<Item>& items, Line lineOf) {
  if (items.empty()) return {};
  std::string text = fmt::format("\n{}\n", heading);
  for (std::size_t i = 0; i < std::min(items.size(), linesShown); ++i)
    text += fmt::format("  {}\n", lineOf(items[i]));
  if (items.size() > linesShown)
    text += fmt::format("  and {} more, which --json lists\n", items.size() - linesShown);
  return text;
}

std::string findingText(const Finding& finding) {
  return fmt::format("{:>9}  {}", momentText(finding.at), render(finding.cause.text));
}

std::string requestsText(const Tally& requests) {
  std::string text = fmt::format("{} sold", requests.sold);
  for (const auto& [count, outcome] : {std::pair{requests.soldOut, "sold out"},
                                       {requests.servedWithNoSale, "served with no sale"},
                                       {requests.turnedAway, "turned away"},
                                       {requests.gaveUp, "gave up"},
                                       {requests.lostLock, "lost the lock"},
                                       {requests.failed, "ended by an error"},
                                       {requests.fenced, "fenced"},
                                       {requests.inDoubt, "in doubt"},
                                       {requests.unfinished(), "unfinished"}}) {
    if (count > 0) text += fmt::format(", {} {}", count, outcome);
  }
  return text;
}

}  // namespace

std::string toText(const Report& report) {
  std::string text =
      report.scenario.title.empty() ? "" : withoutControls(report.scenario.title) + "\n";
  text +=
      fmt::format("{}, {}, workers: {}, seed: {}\n\n{}.\n", report.scenario.recipe, report.engine,
                  report.workers.size(), report.scenario.seed, render(report.headline.title));
  text += render(describeEnding(report.ending, report.elapsed)) + "\n\n";

  const auto row = [&](std::string_view label, std::string_view value) {
    text += fmt::format("  {:<11}{}\n", label, value);
  };
  const Verdicts& verdicts = report.verdicts();
  row("Exclusion", verdicts.exclusion == Verdict::None
                       ? "no lock"
                       : fmt::format("{} (most holders at once: {})", nameOf(verdicts.exclusion),
                                     report.mostHolders));
  row("Stock", verdicts.stock == Verdict::None
                   ? "not used"
                   : fmt::format("{} (from {} to {}; lost updates: {})", nameOf(verdicts.stock),
                                 report.scenario.stock, report.stockFinal, report.lostUpdates));
  row("Progress", nameOf(verdicts.progress));
  if (report.moveMissed) row("Moves", render(report.moveMissed->text));
  const auto sentence = [](const auto& item) { return render(item.text); };
  text += sectionText("Findings", report.findings, findingText);
  text += sectionText("Drivers", report.driverTroubles, sentence);
  text += sectionText("Faults that missed", report.faultsMissed, sentence);
  text += sectionText("Still waiting", report.waiting, sentence) + "\n";

  if (!report.library.empty()) row("Library", report.library);
  row("Requests", requestsText(report.requests));
  if (verdicts.exclusion != Verdict::None) {
    const Duration longest =
        std::ranges::max(report.workers, {}, &WorkerReport::longestWait).longestWait;
    row("Fairness", fmt::format("{:.0f}% of grants overtook; longest wait {}",
                                100 * report.overtakenShare, roughText(longest)));
  }
  if (report.session) row("Session", roughText(*report.session) + ", as granted");
  row("Cost", fmt::format("{:.1f} commands a request; {:.1f} wake-ups a release",
                          report.commandsPerRequest, report.wakeUpsPerRelease));
  row("Speed", fmt::format("{:.1f} requests a second", report.requestsPerSecond));
  return text;
}

}  // namespace locklab
