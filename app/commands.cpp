#include "app/commands.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <QDir>

#include "app/engines.h"
#include "app/recorded.h"
#include "app/terminal.h"
#include "core/recipes/catalogue.h"
#include "core/scenario/errors.h"
#include "core/scenario/scenario_file.h"
#include "ui/export/safe_file.h"
#include "ui/lesson/library.h"
#include "ui/style/text.h"

namespace locklab {

ExitStatus print(const Report& report, const Options& options) {
  fmt::print("{}", options.json ? toJson(report) + "\n" : toText(report));
  return statusOf(report.verdicts().any(Verdict::Violated), report.verdicts().any(Verdict::Unknown),
                  options);
}

void saveInFolder(const Options& options, const std::string& name, const Scenario& scenario) {
  QDir{}.mkpath(ui::qs(options.save));
  ui::saveStream(ui::qs(options.save + "/" + name),
                 [&](std::ostream& file) { file << toToml(scenario); });
}

ExitStatus runScenario(const Options& options) {
  const Scenario scenario = scenarioOf(options);
  checkDriverIsUsed(options, {&scenario, 1});
  Terminal terminal;
  Recorded recorded{terminal, options.record, true};
  auto engines = std::make_unique<Engines>(options.servers);
  const Report report = engines->run(scenario, options.simulated, recorded);
  const ExitStatus status = print(report, options);
  recorded.finish(report.wall);
  // The system frees a simulated crowd's memory seconds faster than its destructors would.
  [[maybe_unused]] static const Engines* volatile leftToTheSystem = nullptr;
  if (options.simulated) leftToTheSystem = engines.release();
  return status;
}

ExitStatus listRecipes(const Options& options) {
  auto list = nlohmann::ordered_json::array();
  for (const RecipeInfo* each : allRecipes()) {
    const RecipeInfo& recipe = *each;
    std::vector<std::string_view> steps;
    steps.reserve(recipe.steps.size());
    for (const Step step : recipe.steps) steps.push_back(nameOf(step));
    if (options.json) {
      list.push_back({{"name", recipe.name},
                      {"title", recipe.title.english},
                      {"description", recipe.summary.english},
                      {"steps", steps},
                      {"live_only", recipe.lock.isDriven()}});
    } else {
      fmt::print("{:<21}{}\n", recipe.name, recipe.summary.english);
    }
  }
  if (options.json) fmt::print("{}\n", list.dump(2));
  return NothingViolated;
}

ExitStatus listLessons(const Options& options) {
  const ui::Library library = ui::Library::read();
  auto list = nlohmann::ordered_json::array();
  for (const Lesson& lesson : library.lessons) {
    const std::string& question = lesson.question.in(Language::English);
    auto parts = nlohmann::ordered_json::array();
    for (const LessonPart& part : lesson.parts)
      parts.push_back(
          {{"title", part.scenario.title}, {"recipe", part.scenario.recipe}, {"fix", part.isFix}});
    list.push_back({{"name", lesson.name}, {"question", question}, {"scenarios", parts}});
    if (!options.json) fmt::print("{:<15} {}\n", lesson.name, question);
  }
  if (options.json)
    fmt::print("{}\n", list.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
  if (!library.problems.empty()) throw InputError(library.problems.join('\n').toStdString());
  return NothingViolated;
}

}  // namespace locklab
