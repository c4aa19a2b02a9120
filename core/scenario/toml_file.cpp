#include "core/scenario/toml_file.h"

#include <cstring>
#include <fstream>

#include "core/scenario/errors.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

// This also bounds how deep dotted keys can nest, which toml++ follows by recursion.
constexpr std::size_t longestLine = 2'000;

void checkSize(std::string_view text, const std::string& source) {
  if (text.size() > largestTomlFile)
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

std::string readTomlText(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text(largestTomlFile + 1, '\0');
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (file.fail() && !file.eof())
    throw InputError(Error::tr("{}: cannot read this file: {}.", path, std::strerror(errno)));
  text.resize(static_cast<std::size_t>(file.gcount()));
  return text;
}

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

std::string originOf(const toml::node& node) {
  return fmt::format("{}:{}", *node.source().path, node.source().begin.line);
}

void refuse(const toml::node& node, std::string_view key, std::string_view problem) {
  refuse({{"", originOf(node)}}, key, problem);
}

}  // namespace locklab
