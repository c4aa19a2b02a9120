#include <fmt/core.h>

#include <ranges>

#include "app/commands.h"
#include "app/engines.h"
#include "app/keeper.h"
#include "app/offscreen.h"
#include "app/terminal.h"
#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "core/scenario/words.h"
#include "ui/compare/compare_sheet.h"
#include "ui/export/safe_file.h"

namespace locklab {
namespace {

void runTrials(const std::vector<Trial>& trials, const Options& options, ui::ComparedRuns& runs) {
  Engines engines{options.servers};
  ProgressLine progress{"Comparing"};
  for (std::size_t i = 0; i < trials.size(); ++i) {
    progress.show(static_cast<double>(i) / static_cast<double>(trials.size()));
    Keeper keeper;
    const Report report = engines.run(trials[i].scenario, options.simulated, keeper);
    if (keeper.run->isFull()) {
      throw InputError(
          fmt::format("A compared run may have at most {} events. Make the scenario shorter.",
                      ui::Document::mostLiveEvents));
    }
    keeper.run->wall = report.wall;
    runs.add(trials[i], keeper.run);
  }
  // A run that Ctrl-C cut short must not be compared with whole ones.
  progress.show(1);
}

}  // namespace

ExitStatus compareRecipes(const Options& options) {
  Study study{scenarioOf(options), splitAtCommas(options.recipes), options.rounds};
  if (options.sweep) study.sweep = parseSweep(*options.sweep);
  std::vector<Trial> trials = planTrials(study);
  checkDriverIsUsed(
      options, trials | std::views::transform(&Trial::scenario) | std::ranges::to<std::vector>());
  for (Trial& trial : trials) {
    if (options.simulated) checkCanBeSimulated(trial.scenario);
    if (trial.scenario.script) trial.scenario.script->mayUseOwnServers = options.allowsScripts;
  }
  const QString out = QString::fromStdString(options.out);
  if (!out.isEmpty()) {
    ui::checkComparisonPath(out);
    ui::checkWritable(out);
  }

  ui::ComparedRuns runs{study};
  runTrials(trials, options, runs);
  fmt::print("{}", options.json ? toJson(runs) + "\n" : toText(runs));
  if (!out.isEmpty()) {
    const Offscreen offscreen;
    ui::exportComparison(runs, study.points() - 1, out);
  }
  return statusOf(runs.any(Verdict::Violated), runs.any(Verdict::Unknown), options);
}

}  // namespace locklab
