#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/scenario/words.h"
#include "core/study/comparison.h"

namespace locklab {
namespace {

using Check = std::pair<std::string_view, Verdict Verdicts::*>;
constexpr std::array<Check, 3> checks{{{"exclusion", &Verdicts::exclusion},
                                       {"stock", &Verdicts::stock},
                                       {"progress", &Verdicts::progress}}};

/// The worst that the rounds gave.
std::string verdictText(const Comparison& comparison, std::size_t point, std::size_t recipe) {
  for (const Verdict verdict : {Verdict::Violated, Verdict::Unknown}) {
    std::vector<std::string_view> names;
    for (const auto& [name, check] : checks) {
      if (comparison.count(point, recipe, check, verdict) > 0) names.push_back(name);
    }
    if (!names.empty()) return fmt::format("{} {}", fmt::join(names, ", "), nameOf(verdict));
  }
  return "ok";
}

std::string tableAt(const Comparison& comparison, std::size_t point) {
  const Study& study = comparison.study();
  std::vector<std::string> lines{
      study.sweep ? study.sweep->key + " = " + study.sweep->values[point] : "", "Verdicts"};
  for (const Figure& figure : figures()) lines.push_back(render({figure.name}));
  for (std::string& line : lines) line = fmt::format("{:<27}", line);

  for (std::size_t recipe = 0; recipe < study.recipes.size(); ++recipe) {
    std::vector<std::string> cells{study.recipes[recipe], verdictText(comparison, point, recipe)};
    const bool hasLock = comparison.count(point, recipe, &Verdicts::exclusion, Verdict::None) == 0;
    for (const Figure& figure : figures()) {
      cells.push_back(figure.needsLock && !hasLock
                          ? "no lock"
                          : figure.text(comparison.spread(point, recipe, figure)));
    }
    const bool isLast = recipe + 1 == study.recipes.size();
    const std::size_t width =
        isLast ? 0 : std::ranges::max(cells, {}, &std::string::size).size() + 2;
    for (std::size_t i = 0; i < lines.size(); ++i)
      lines[i] += fmt::format(" {:<{}}", cells[i], width);
  }
  return fmt::format("{}\n\n", fmt::join(lines, "\n"));
}

std::size_t mostWorkersOf(const Comparison& comparison) {
  std::size_t most = 0;
  for (std::size_t point = 0; point < comparison.study().points(); ++point) {
    most = std::max(most, comparison.samples(point, 0).front().report.workers.size());
  }
  return most;
}

std::string csvRows(const Comparison& comparison, std::size_t point, std::size_t recipe) {
  const Study& study = comparison.study();
  const std::vector<Sample>& samples = comparison.samples(point, recipe);
  const std::size_t workers = samples.front().report.workers.size();
  const std::string start =
      csvCell(study.recipes[recipe]) + (study.sweep ? "," + study.sweep->values[point] : "");
  const std::string end = std::string(mostWorkersOf(comparison) - workers, ',') + "\r\n";

  std::string rows;
  for (std::size_t round = 0; round < samples.size(); ++round) {
    rows += fmt::format("{},{}", start, round + 1);
    for (const auto& [name, check] : checks)
      rows += fmt::format(",{}", nameOf(samples[round].report.verdicts().*check));
    for (const Figure& figure : figures())
      rows += fmt::format(",{:.6f}", figure.of(samples[round]));
    for (const WorkerReport& worker : samples[round].report.workers)
      rows += fmt::format(",{}", worker.grants);
    rows += end;
  }
  if (samples.size() == 1) return rows;
  for (const auto& [name, part] : {std::pair{"median", &Spread::median},
                                   {"lowest", &Spread::lowest},
                                   {"highest", &Spread::highest}}) {
    rows += fmt::format("{},{},,,", start, name);
    for (const Figure& figure : figures())
      rows += fmt::format(",{:.6f}", comparison.spread(point, recipe, figure).*part);
    for (std::size_t i = 0; i < workers; ++i)
      rows += fmt::format(",{}", comparison.grantsOf(point, recipe, workerAt(i)).*part);
    rows += end;
  }
  return rows;
}

}  // namespace

std::string toText(const Comparison& comparison) {
  const Study& study = comparison.study();
  std::string text =
      study.scenario.title.empty() ? "" : withoutControls(study.scenario.title) + "\n";
  if (study.rounds > 1) text += fmt::format("Median (lowest–highest) of {} rounds\n", study.rounds);
  if (!text.empty()) text += "\n";
  for (std::size_t point = 0; point < study.points(); ++point) text += tableAt(comparison, point);
  for (const Message& sentence : differences(comparison)) text += render(sentence) + "\n";
  return text;
}

std::string toJson(const Comparison& comparison) {
  const Study& study = comparison.study();
  auto list = nlohmann::ordered_json::array();
  for (std::size_t point = 0; point < study.points(); ++point) {
    for (int round = 0; round < study.rounds; ++round) {
      for (std::size_t recipe = 0; recipe < study.recipes.size(); ++recipe) {
        auto& report = list.emplace_back(
            nlohmann::ordered_json::parse(toJson(comparison.samples(point, recipe)[round].report)));
        report["round"] = round + 1;
        if (!study.sweep) continue;
        report["sweep_key"] = study.sweep->key;
        report["sweep_value"] = study.sweep->values[point];
      }
    }
  }
  return list.dump(2, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string toCsv(const Comparison& comparison) {
  const Study& study = comparison.study();
  std::string text = fmt::format("recipe{},round", study.sweep ? "," + study.sweep->key : "");
  for (const auto& [name, check] : checks) text += fmt::format(",{}", name);
  for (const Figure& figure : figures()) text += fmt::format(",{}", figure.key);
  for (std::size_t i = 0, workers = mostWorkersOf(comparison); i < workers; ++i)
    text += fmt::format(",grants_{}", i + 1);
  text += "\r\n";
  for (std::size_t point = 0; point < study.points(); ++point) {
    for (std::size_t recipe = 0; recipe < study.recipes.size(); ++recipe)
      text += csvRows(comparison, point, recipe);
  }
  return text;
}

}  // namespace locklab
