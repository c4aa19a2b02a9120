#include "core/lesson/lesson_file.h"

#include <algorithm>
#include <filesystem>

#include "core/recipes/catalogue.h"
#include "core/run/validate.h"
#include "core/scenario/errors.h"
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

constexpr bool isAscii(char byte) {
  return static_cast<unsigned char>(byte) < 0x80;
}

/// Lines are joined as in Markdown, so that an author can wrap them. Chinese takes no space there.
std::string unwrapped(std::string_view text) {
  std::string joined;
  bool blankBefore = false;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const std::string line = withoutControls(trimmed(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
    if (!line.empty() && !joined.empty())
      joined += blankBefore ? "\n" : isAscii(joined.back()) || isAscii(line.front()) ? " " : "";
    joined += line;
    blankBefore = line.empty();
  }
  return joined;
}

/// A Chinese character, which has three bytes, is as wide as two letters.
std::size_t roomTakenBy(std::string_view text) {
  constexpr std::size_t paragraphBreak = 100;
  std::size_t room = 0;
  for (const unsigned char byte : text)
    room += byte == '\n' ? paragraphBreak : byte >= 0xe0 ? 2 : (byte & 0xc0) == 0x80 ? 0 : 1;
  return room;
}

[[noreturn]] void refuseKey(const toml::node& node, std::string_view key, Words known) {
  refuse(node, key, Error::tr("unknown key. Expected {}.", listOf(known)) + suggestion(key, known));
}

LessonText readText(const toml::node& node, std::string_view key, std::size_t room) {
  const auto readOne = [&](const toml::node& one) {
    if (!one.is_string()) refuse(one, key, Error::tr("expected text in quotes."));
    std::string text = unwrapped(one.as_string()->get());
    if (roomTakenBy(text) > room) {
      refuse(one, key,
             Error::tr("a slide has room for {} letters here, or half as many Chinese characters, "
                       "and this takes {}.",
                       room, roomTakenBy(text)));
    }
    return text;
  };
  if (!node.is_table()) return {{readOne(node)}};
  LessonText text;
  for (const auto& [language, one] : *node.as_table()) {
    const auto* found = std::ranges::find(languageNames, folded(language));
    if (found == languageNames.end()) refuseKey(one, language, languageNames);
    text.texts[found - languageNames.begin()] = readOne(one);
  }
  return text;
}

const toml::array& listIn(const toml::node& node, std::string_view key, std::size_t least,
                          std::size_t most) {
  const toml::array* list = node.as_array();
  if (list == nullptr || list->size() < least || list->size() > most)
    refuse(node, key, Error::tr("expected a list of {} to {} items.", least, most));
  return *list;
}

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

std::vector<Claim> readClaims(const toml::node& node, int workers) {
  constexpr std::size_t mostClaims = 20;
  std::vector<Claim> claims;
  for (const toml::node& item : listIn(node, "expect", 0, mostClaims)) {
    try {
      claims.emplace_back(item.value_or(std::string_view{}), workers);
    } catch (const InputError& error) {
      refuse(item, "expect", error.what());
    }
  }
  return claims;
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
    const std::string_view recipe = recipeOf(part->scenario).name;
    if (!recipeSource(recipe).contains("> " + name + "(")) {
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

/// "03-no-lock.toml" is the lesson "no-lock": the number only puts it in its place.
std::string nameOfLesson(const std::string& path) {
  const std::string stem = folded(std::filesystem::path{path}.stem().string());
  const std::size_t start = stem.find_first_not_of("0123456789");
  return withoutControls(
      start > 0 && start < stem.size() - 1 && stem[start] == '-' ? stem.substr(start + 1) : stem);
}

}  // namespace

bool isLessonFile(const std::string& path) {
  const toml::table root = parseToml(readTomlText(path), path);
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

  Lesson lesson{nameOfLesson(path), readText(required("question"), "question", questionRoom)};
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
  return parseLesson(readTomlText(path), path);
}

}  // namespace locklab
