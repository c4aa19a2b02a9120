#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "app/commands.h"
#include "app/offscreen.h"
#include "app/terminal.h"
#include "backends/sim/mark_files.h"
#include "core/scenario/errors.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/words.h"
#include "ui/export/safe_file.h"
#include "ui/style/language.h"
#include "ui/workshop/exercises.h"

namespace locklab {
namespace {

Exercise exerciseNamed(const std::string& name) {
  if (const std::filesystem::path path{name}; path.has_extension() || path.has_parent_path())
    return readExerciseFile(name);
  const ui::Exercises exercises = ui::Exercises::read();
  std::vector<std::string_view> names;
  for (const Exercise& exercise : exercises.all) {
    if (exercise.name == folded(name)) return exercise;
    names.emplace_back(exercise.name);
  }
  throw InputError(inQuotes(name) + " is no exercise." + suggestion(name, names) +
                   " See locklab list exercises.");
}

// Every file of a folder gets a line, so that one with a wrong ending is not passed over. A link
// could lead to any of the teacher's own files.
std::vector<std::string> answersIn(const Options& options) {
  namespace fs = std::filesystem;
  std::vector<std::string> files;
  std::error_code error;
  for (const std::string& given : options.files) {
    if (!fs::is_directory(given, error)) {
      files.push_back(given);
      continue;
    }
    const auto first = std::ssize(files);
    for (fs::recursive_directory_iterator
             entry{given, fs::directory_options::skip_permission_denied},
         end;
         entry != end; ++entry) {
      const fs::path& path = entry->path();
      if (path.filename().string().starts_with('.') || fs::equivalent(path, options.save, error)) {
        entry.disable_recursion_pending();
      } else if (entry->symlink_status().type() == fs::file_type::regular &&
                 !fs::equivalent(path, options.out, error)) {
        files.push_back(path);
      }
    }
    if (std::ssize(files) == first) throw InputError(given + ": this folder has no files.");
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

std::string reasonOf(const Marking& marking) {
  if (marking.hasPassed) return "";
  return withoutControls(
      (ui::say(marking.goal) + ' ' + ui::say(marking.reason)).trimmed().toStdString());
}

std::string dumped(const nlohmann::ordered_json& json) {
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

ExitStatus listExercises(const Options& options) {
  const ui::Exercises exercises = ui::Exercises::read();
  auto list = nlohmann::ordered_json::array();
  for (const Exercise& exercise : exercises.all) {
    const std::string& title = exercise.title.in(Language::English);
    std::vector<std::string> hints;
    hints.reserve(exercise.hints.size());
    for (const LessonText& hint : exercise.hints) hints.push_back(hint.in(Language::English));
    list.push_back({{"name", exercise.name},
                    {"title", title},
                    {"task", exercise.task.in(Language::English)},
                    {"hints", hints},
                    {"ending", exercise.ending()},
                    {"starter", exercise.starter}});
    if (!options.json) fmt::print("{:<17} .{:<5} {}\n", exercise.name, exercise.ending(), title);
  }
  if (options.json) fmt::print("{}\n", dumped(list));
  if (!exercises.problems.empty()) throw InputError(exercises.problems.join('\n').toStdString());
  return NothingViolated;
}

ExitStatus markAnswers(const Options& options) {
  const Exercise exercise = exerciseNamed(options.file);
  const std::vector<std::string> files = answersIn(options);
  for (const std::string& file : files) ui::checkIsNotInput(options.out, file);
  if (!options.out.empty()) ui::checkWritable(ui::qs(options.out));
  std::optional<Offscreen> forTranslation;
  if (options.language == "zh") {
    forTranslation.emplace();
    ui::setLanguage(Language::Chinese);
  }
  const std::vector<Marking> markings = [&] {
    ProgressLine progress{"Marking"};
    return markFiles(exercise, files, [&](double share) { progress.show(share); });
  }();

  auto list = nlohmann::ordered_json::array();
  std::string csv = "file,passed,reason,search\r\n";
  for (const auto& [index, file, marking] : std::views::zip(std::views::iota(1), files, markings)) {
    const std::string reason = reasonOf(marking);
    list.push_back({{"file", file},
                    {"passed", marking.hasPassed},
                    {"reason", reason},
                    {"search", nameOf(marking.basis)}});
    csv += fmt::format("{},{},{},{}\r\n", csvCell(file), marking.hasPassed, csvCell(reason),
                       nameOf(marking.basis));
    if (!options.json)
      fmt::print("{} {} ({}){}{}\n", marking.hasPassed ? "pass" : "FAIL", withoutControls(file),
                 nameOf(marking.basis), reason.empty() ? "" : "\n     ", reason);
    if (!marking.scenario) continue;
    list.back()["scenario"] = toToml(*marking.scenario);
    if (options.save.empty()) continue;
    const QString stem = ui::qs(std::filesystem::path{file}.stem().string()).left(50);
    saveInFolder(options, fmt::format("{:03}-{}.toml", index, withoutControls(stem.toStdString())),
                 *marking.scenario);
  }
  const auto passed = std::ranges::count(markings, true, &Marking::hasPassed);
  options.json ? fmt::print("{}\n", dumped(list))
               : fmt::print("\n{} of {} passed.\n", passed, files.size());
  if (!options.out.empty())
    ui::saveStream(ui::qs(options.out), [&](std::ostream& file) { file << csv; });
  return statusOf(passed < std::ssize(files), false, options);
}

}  // namespace locklab
