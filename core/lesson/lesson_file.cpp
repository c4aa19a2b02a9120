#include "core/lesson/lesson_file.h"

#include <algorithm>
#include <filesystem>

#include "core/lesson/course_keys.h"
#include "core/recipes/catalogue.h"
#include "core/run/validate.h"
#include "core/scenario/errors.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/toml_file.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

constexpr std::size_t mostChoices = 4;
constexpr std::size_t mostParts = 4;
constexpr std::size_t mostPanels = 3;
constexpr std::size_t mostPictures = 2;

// What a slide has room for, in letters.
constexpr std::size_t questionRoom = 60;
constexpr std::size_t settingRoom = 320;
constexpr std::size_t choiceRoom = 70;
constexpr std::size_t explanationRoom = 800;
constexpr std::size_t titleRoom = 50;
constexpr std::size_t showsRoom = 170;

std::vector<Panel> readPanels(const toml::node& node) {
  std::vector<Panel> panels;
  for (const toml::node& item : listIn(node, "panels", 1, mostPanels)) {
    const std::string name = folded(item.value_or(std::string_view{}));
    const auto* found = std::ranges::find(panelNames, name);
    if (found == panelNames.end()) {
      refuse(item, "panels",
             Error::tr("expected {}, found {}.", listOf(panelNames), inQuotes(name)));
    }
    panels.push_back(static_cast<Panel>(found - panelNames.begin()));
  }
  const std::size_t pictures = std::ranges::count_if(panels, isPicture);
  if (pictures == 0 || pictures > mostPictures)
    refuse(
        node, "panels",
        Error::tr(
            "expected one or two of timeline, messages, server, tree, network, waits and code."));
  return panels;
}

LessonPart readPart(const toml::table& table, const std::vector<Panel>& panels) {
  LessonPart part{.panels = panels};
  part.scenario.origins[""] = originOf(table);
  for (const auto& [key, node] : table) {
    if (key == "title") {
      part.title = readText(node, key, titleRoom);
    } else if (key == "shows") {
      part.shows = readText(node, key, showsRoom);
    } else if (key == "panels") {
      part.panels = readPanels(node);
    } else if (key == "fix") {
      if (!node.is_boolean()) refuse(node, key, Error::tr("expected true or false."));
      part.isFix = node.as_boolean()->get();
    } else if (key != "expect" && key != "diff") {
      readScenarioKey(part.scenario, std::string{key.str()}, node);
    }
  }
  part.scenario.title = part.title.in(Language::English);
  loadScriptBeside(*table.source().path, part.scenario);
  validate(part.scenario);
  if (part.scenario.requests == unlimitedRequests && !part.scenario.timeLimit) {
    refuse(part.scenario.origins, "workers.requests",
           Error::tr("a lesson's run must end. Give a number, or a time_limit."));
  }
  if (const toml::node* claims = table.get("expect"))
    part.claims = readClaims(*claims, part.scenario.workerCount);
  return part;
}

std::string readDiff(const toml::node& node, const LessonPart& flawed, const LessonPart& fix) {
  if (!fix.isFix) refuse(node, "diff", Error::tr("only a fix can have this."));
  const std::string name{trimmed(node.value_or(std::string_view{}))};
  for (const LessonPart* part : {&flawed, &fix}) {
    const std::string& recipe = part->scenario.recipe;
    if (!sourceOf(part->scenario)
             .contains((part->scenario.script ? "function " : "> ") + name + "(")) {
      refuse(node, "diff",
             Error::tr("{} has no function {}. Expected one that both recipes have, such as "
                       "\"acquire\".",
                       recipe, inQuotes(name)));
    }
  }
  return name;
}

std::vector<LessonPart> readParts(const toml::node& node, const std::vector<Panel>& panels) {
  if (!node.is_array_of_tables()) {
    refuse(node, "scenario",
           Error::tr("expected tables headed [[{}]], with double brackets.",
                     std::string_view{"scenario"}));
  }
  std::vector<LessonPart> parts;
  for (const toml::node& table : listIn(node, "scenario", 1, mostParts)) {
    parts.push_back(readPart(*table.as_table(), panels));
    const bool inOrder = std::ranges::is_sorted(parts, {}, &LessonPart::isFix);
    if (parts.front().isFix || !inOrder)
      refuse(table, "fix", Error::tr("the fixes come last, after at least one other scenario."));
    if (const toml::node* diff = table.as_table()->get("diff"))
      parts.back().diff = readDiff(*diff, parts.front(), parts.back());
  }
  return parts;
}

}  // namespace

bool isLessonFile(const std::string& path) {
  const toml::table root = parseToml(readTextFile(path), path);
  return root.contains("question") || root.contains("scenario");
}

Lesson parseLesson(std::string_view toml, const std::string& path) {
  static constexpr std::array<std::string_view, 7> keys{
      "question", "setting", "choices", "answer", "explanation", "panels", "scenario"};
  const toml::table root = parseToml(toml, path);
  for (const auto& [key, node] : root) {
    if (std::ranges::count(keys, key.str()) == 0) refuseKey(node, key, keys);
  }
  const auto required = [&](std::string_view key) -> const toml::node& {
    if (!root.contains(key)) refuse({{"", path + ":1"}}, key, Error::tr("is missing."));
    return *root.get(key);
  };

  Lesson lesson{nameInCourse(path), readText(required("question"), "question", questionRoom)};
  if (lesson.question.isEmpty()) refuse(required("question"), "question", Error::tr("is missing."));
  if (root.contains("setting"))
    lesson.setting = readText(required("setting"), "setting", settingRoom);
  for (const toml::node& choice : listIn(required("choices"), "choices", 2, mostChoices))
    lesson.choices.push_back(readText(choice, "choices", choiceRoom));
  const auto answer = required("answer").value_or(std::int64_t{0});
  if (answer < 1 || answer > std::ssize(lesson.choices)) {
    refuse(required("answer"), "answer",
           Error::tr("expected the number of a choice, from 1 to {}.", lesson.choices.size()));
  }
  lesson.answer = answer - 1;
  lesson.explanation = readText(required("explanation"), "explanation", explanationRoom);
  lesson.parts = readParts(required("scenario"), root.contains("panels")
                                                     ? readPanels(required("panels"))
                                                     : std::vector{Panel::Timeline, Panel::Stock});
  return lesson;
}

Lesson readLessonFile(const std::string& path) {
  return parseLesson(readTextFile(path), path);
}

}  // namespace locklab
