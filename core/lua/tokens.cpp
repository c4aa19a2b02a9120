#include "core/lua/tokens.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

namespace locklab::lua {
namespace {

constexpr auto keywords = std::to_array<std::string_view>(
    {"and",   "break", "do",  "else", "elseif", "end",    "false", "for",  "function", "if",   "in",
     "local", "nil",   "not", "or",   "repeat", "return", "then",  "true", "until",    "while"});

bool isOfAName(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// Of the `[==[ … ]==]` with which the text begins; 0 if it does not.
std::size_t lengthOfLongString(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return 0;
  const std::size_t end = text.find(']' + std::string(second - 1, '=') + ']', second);
  return end == std::string_view::npos ? text.size() : end + second + 1;
}

Token firstToken(std::string_view text) {
  using enum Token::Type;
  if (text.starts_with("--")) {
    const std::size_t length = lengthOfLongString(text.substr(2));
    return {Comment, text.substr(0, length > 0 ? length + 2 : text.find_first_of("\r\n"))};
  }
  if (const std::size_t length = lengthOfLongString(text)) return {String, text.substr(0, length)};
  std::size_t end = 1;
  if (text.front() == '"' || text.front() == '\'') {
    while (end < text.size() && text[end] != text.front() && text[end] != '\n')
      end += text[end] != '\\' ? 1 : text.substr(end + 1).starts_with("\r\n") ? 3 : 2;
    return {String, text.substr(0, end + 1)};
  }
  if (!isOfAName(text.front()))
    return {Symbol, text.substr(0, text.starts_with("...") ? 3 : text.starts_with("..") ? 2 : 1)};
  const bool isNumber = std::isdigit(static_cast<unsigned char>(text.front())) != 0;
  while (isNumber && end < text.size() &&
         (text[end] == '.' || std::isdigit(static_cast<unsigned char>(text[end])) != 0))
    ++end;
  while (end < text.size() && isOfAName(text[end])) ++end;
  text = text.substr(0, end);
  return {isNumber ? Number : std::ranges::contains(keywords, text) ? Keyword : Name, text};
}

}  // namespace

std::string_view Token::unquoted() const {
  const std::size_t mark = text.starts_with('[') ? text.find('[', 1) + 1 : 1;
  return text.size() < 2 * mark ? "" : text.substr(mark, text.size() - 2 * mark);
}

std::vector<Token> tokensOf(std::string_view source) {
  std::vector<Token> tokens;
  for (;;) {
    source.remove_prefix(std::min(source.find_first_not_of(" \t\r\n\f\v"), source.size()));
    if (source.empty()) return tokens;
    source.remove_prefix(tokens.emplace_back(firstToken(source)).text.size());
  }
}

}  // namespace locklab::lua
