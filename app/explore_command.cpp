#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <ostream>

#include "app/commands.h"
#include "app/terminal.h"
#include "backends/sim/explore.h"
#include "core/scenario/scenario_file.h"
#include "core/study/orders.h"
#include "ui/export/safe_file.h"

namespace locklab {
namespace {

Exploration exploreWithProgress(const Search& search) {
  ProgressLine progress{"Exploring"};
  return explore(search, [&](double share) { progress.show(share); });
}

void printJson(const Exploration& result) {
  nlohmann::ordered_json json{{"found", result.bug.has_value()},
                              {"runs", result.runs},
                              {"commands", result.commands},
                              {"wall_s", std::chrono::duration<double>{result.wall}.count()}};
  if (result.coverage) {
    json["complete"] = result.coverage->cap == Coverage::Cap::None;
    json["states"] = result.coverage->states;
  }
  json["text"] = render(verdictOf(result));
  if (result.bug) {
    json["violated"] = nameOf(result.bug->violated);
    json["margins"] = result.bug->hasMargins;
    json["scenario"] = toToml(result.bug->scenario);
    json["report"] = nlohmann::ordered_json::parse(toJson(result.bug->report));
  }
  fmt::print("{}\n", json.dump(2));
}

void printText(const Exploration& result) {
  if (result.coverage) {
    if (result.bug) fmt::print("{}. ", result.bug->scenario.title);
    fmt::print("{}\n", render(verdictOf(result)));
  } else if (result.bug) {
    fmt::print("This scenario violates {}. Runs tried: {}.\n", nameOf(result.bug->violated),
               result.runs);
  } else {
    fmt::print("Nothing was found. Runs tried: {}. That is no proof that there is no bug.\n",
               result.runs);
  }
  if (!result.bug) return;
  if (!result.bug->hasMargins)
    fmt::print("It hangs on fine timing, so live servers may not show it every time.\n");
  fmt::print("\n{}\n{}", toToml(result.bug->scenario), toText(result.bug->report));
}

}  // namespace

ExitStatus exploreScenario(const Options& options) {
  Search search{scenarioOf(options)};
  if (options.find) search.find = parseProperty(*options.find);
  if (options.faults) search.faults = parseFaults(*options.faults);
  search.runs = options.runs.value_or(search.runs);
  if (options.all) {
    AllOrders& all = search.all.emplace();
    all.mostFaults = options.mostFaults.value_or(all.mostFaults);
    if (options.memory) all.mostBytes = *options.memory << 20;
  }
  const QString out = QString::fromStdString(options.out);
  if (!out.isEmpty()) ui::checkWritable(out);

  const Exploration result = exploreWithProgress(search);
  options.json ? printJson(result) : printText(result);
  if (result.bug && !out.isEmpty())
    ui::saveStream(out, [&](std::ostream& file) { file << toToml(result.bug->scenario); });
  return result.bug ? SomethingViolated : NothingViolated;
}

}  // namespace locklab
