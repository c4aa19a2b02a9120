#include "core/scenario/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <utility>
#include <vector>

#include "core/scenario/errors.h"
#include "core/scenario/script.h"
namespace locklab {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::ranges::iota(row, 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string folded(std::string_view text) {
  std::string result{trimmed(text)};
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return result;
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
  std::int64_t number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || rest != text.end()) return {};
  return number;
}

std::vector<std::string> splitAtCommas(std::string_view text) {
  std::vector<std::string> parts;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(',', begin), text.size());
    const std::string_view part = text.substr(begin, end - begin);
    parts.push_back(namesAScript(part) ? std::string{trimmed(part)} : folded(part));
    begin = end + 1;
  }
  return parts;
}

std::string listOf(Words words) {
  if (words.size() < 2) return fmt::format("{}", fmt::join(words, ""));
  return Error::tr("{} or {}", fmt::join(words.first(words.size() - 1), ", "), words.back());
}

std::string suggestion(std::string_view typed, Words words) {
  const std::string word = folded(typed);
  const auto distance = [&](std::string_view other) { return editDistance(word, other); };
  const auto nearest = std::ranges::min_element(words, {}, distance);
  if (nearest == words.end() || distance(*nearest) > std::min<std::size_t>(3, word.size() / 2)) {
    return {};
  }
  return Error::tr(" Did you mean \"{}\"?", *nearest);
}

std::string inQuotes(std::string_view text) {
  constexpr std::size_t longest = 60;
  return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "…" : "");
}

std::string withoutControls(std::string_view text) {
  std::string result{text};
  std::ranges::replace_if(
      result, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
  return result;
}

std::string csvCell(std::string text) {
  // A spreadsheet takes what begins so for a formula, even in quotes.
  if (!text.empty() && std::string_view{"=+-@\t\r"}.contains(text.front())) {
    text.insert(0, 1, '\'');
  }
  const auto needsQuotes = [](char letter) {
    return letter == ',' || letter == ';' || letter == '"' || letter == '\r' || letter == '\n';
  };
  if (std::ranges::none_of(text, needsQuotes)) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

void checkIsNotUtf16(std::string_view text, const std::string& source) {
  // With no byte-order mark, the first letter has a zero byte.
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") ||
      text.substr(0, 2).contains('\0'))
    throw InputError(
        Error::tr("{}: this file seems to be saved as UTF-16. Save it as UTF-8.", source));
}

}  // namespace locklab
