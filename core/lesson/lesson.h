#pragma once

#include <string>
#include <vector>

#include "core/lesson/claim.h"
#include "core/scenario/scenario.h"

namespace locklab {

enum class Language : std::uint8_t { English, Chinese };
inline constexpr std::array<std::string_view, 2> languageNames{"en", "zh"};

/// A lesson's words in each language that its author gave.
struct LessonText {
  std::array<std::string, languageNames.size()> texts;

  /// In the other language if this one is missing.
  const std::string& in(Language language) const {
    const auto index = static_cast<std::size_t>(language);
    return texts[texts[index].empty() ? 1 - index : index];
  }
  bool isEmpty() const { return in(Language::English).empty(); }
};

/// The first seven are pictures, and the rest are rows of large figures.
enum class Panel : std::uint8_t {
  Timeline,
  Messages,
  Server,
  Tree,
  Network,
  Waits,
  Code,
  Stock,
  Cost,
  Fairness,
  Requests
};
inline constexpr std::array<std::string_view, 11> panelNames{
    "timeline", "messages", "server", "tree",     "network", "waits",
    "code",     "stock",    "cost",   "fairness", "requests"};
constexpr bool isPicture(Panel panel) {
  return panel <= Panel::Code;
}

/// One run of a lesson.
struct LessonPart {
  Scenario scenario;
  LessonText title;
  /// What the class is told when the verdict is revealed, if all the claims hold.
  LessonText shows;
  std::vector<Claim> claims;
  std::vector<Panel> panels;
  /// It comes after the explanation, as "try the fix".
  bool isFix = false;
  /// Of a fix: a function that is shown beside that of the lesson's first recipe.
  std::string diff;
};

/// A question, runs that answer it, and the explanation. `docs/teaching.md` has the file's format.
struct Lesson {
  /// The file's name, less its ending and any leading number.
  std::string name;
  LessonText question;
  LessonText setting;
  std::vector<LessonText> choices;
  /// The index of the right choice.
  std::size_t answer = 0;
  LessonText explanation;
  /// The fixes come last.
  std::vector<LessonPart> parts;
};

}  // namespace locklab
