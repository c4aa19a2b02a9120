#include "core/scenario/script.h"

#include <algorithm>
#include <filesystem>

#include "core/scenario/errors.h"
#include "core/scenario/text_file.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

bool isUtf8(std::string_view text) {
  try {
    std::ignore = std::filesystem::path{std::u8string{text.begin(), text.end()}}.u32string();
    return true;
  } catch (const std::filesystem::filesystem_error&) {
    return false;
  }
}

}  // namespace

Script::Script(std::string_view source, std::string fileName, std::int32_t linesAbove)
    : file(std::move(fileName)), linesBefore(linesAbove) {
  checkIsNotUtf16(source, file);
  if (source.size() > largest) fail(1, Error::tr("a script may be at most 64 KiB."));
  if (source.starts_with("\xef\xbb\xbf")) source.remove_prefix(3);
  for (std::int32_t number = 1; !source.empty(); ++number) {
    const std::string_view line = source.substr(0, source.find_first_of("\r\n"));
    source.remove_prefix(line.size());
    source.remove_prefix(source.starts_with("\r\n") ? 2 : std::min(source.size(), 1UZ));
    if (number > std::int32_t{mostLines} || line.size() > longestLine)
      fail(number, Error::tr("a script has at most {} lines of {} bytes.", mostLines, longestLine));
    const auto isControl = [](unsigned char byte) {
      return (byte < ' ' && byte != '\t') || byte == 0x7f;
    };
    if (std::ranges::any_of(line, isControl) || !isUtf8(line))
      fail(number, Error::tr("this is not plain text. Save the script as UTF-8."));
    text.append(line) += '\n';
  }
}

void Script::fail(std::int32_t line, std::string_view problem) const {
  const std::string within = linesBefore > 0 ? Error::tr("script, line {}: ", line) : "";
  throw InputError(
      withoutControls(fmt::format("{}:{}: {}{}", file, linesBefore + line, within, problem)));
}

bool namesAScript(std::string_view path) {
  return folded(path).ends_with(".lua");
}

Script readScriptFile(const std::string& path) {
  return {readTextFile(path), path};
}

Script readScriptBeside(const std::string& file, const std::string& name) {
  namespace fs = std::filesystem;
  const fs::path path = fs::path{file}.parent_path() / name;
  // Links are followed first, so that none can lead out.
  std::error_code error;
  const fs::path folder = fs::weakly_canonical(fs::absolute(file, error).parent_path(), error);
  const fs::path inside = fs::weakly_canonical(folder / name, error).lexically_relative(folder);
  if (name.contains('\0') || inside.empty() || *inside.begin() == "..")
    throw InputError(Error::tr("{} is not in this file's folder or below it.", inQuotes(name)));
  if (!fs::is_regular_file(path, error))
    throw InputError(Error::tr("there is no file {} beside this one.", inQuotes(name)));
  return readScriptFile(path);
}

}  // namespace locklab
