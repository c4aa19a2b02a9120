#include "core/scenario/toml_file.h"

#include <algorithm>

#include "core/scenario/errors.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

// This also bounds how deep dotted keys can nest, which toml++ follows by recursion.
constexpr std::size_t longestLine = 2'000;

void checkSize(std::string_view text, const std::string& source) {
  if (text.size() > largestTextFile)
    throw InputError(Error::tr("{}: a scenario or lesson file may be at most 1 MiB.", source));
  std::size_t line = 1;
  std::size_t length = 0;
  for (const char byte : text) {
    if (byte == '\n') {
      ++line;
      length = 0;
    } else if (++length > longestLine) {
      throw InputError(
          Error::tr("{}:{}: a line may be at most {} bytes.", source, line, longestLine));
    }
  }
}

std::string_view lineOf(std::string_view text, std::size_t line) {
  while (line-- > 1) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return trimmed(text.substr(0, text.find('\n')));
}

}  // namespace

toml::table parseToml(std::string_view text, const std::string& source) {
  checkIsNotUtf16(text, source);
  checkSize(text, source);
  try {
    return toml::parse(text, source);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    throw InputError(Error::tr(
        "{}:{}: {} is not valid TOML. {}. The file must be UTF-8, with names and times in straight "
        "quotes, as in ttl = \"2s\".",
        source, line, inQuotes(lineOf(text, line)), error.description()));
  }
}

Script scriptIn(const toml::node& node) {
  // A line break just after the opening quotes is no part of the text, so count from its end.
  const std::string& text = node.as_string()->get();
  const toml::source_region& place = node.source();
  const auto firstLine = std::max<std::int64_t>(
      place.begin.line, std::int64_t{place.end.line} - std::ranges::count(text, '\n'));
  return {text, *place.path, static_cast<std::int32_t>(firstLine - 1)};
}

std::string originOf(const toml::node& node) {
  return fmt::format("{}:{}", *node.source().path, node.source().begin.line);
}

void refuse(const toml::node& node, std::string_view key, std::string_view problem) {
  refuse({{"", originOf(node)}}, key, problem);
}

}  // namespace locklab
