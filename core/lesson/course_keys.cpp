#include "core/lesson/course_keys.h"

#include <algorithm>
#include <filesystem>

#include "core/scenario/errors.h"

namespace locklab {
namespace {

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

}  // namespace

void refuseKey(const toml::node& node, std::string_view key, Words known) {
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

std::string nameInCourse(const std::string& path) {
  const std::string stem = folded(std::filesystem::path{path}.stem().string());
  const std::size_t start = stem.find_first_not_of("0123456789");
  return withoutControls(
      start > 0 && start < stem.size() - 1 && stem[start] == '-' ? stem.substr(start + 1) : stem);
}

}  // namespace locklab
