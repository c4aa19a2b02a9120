#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace locklab {

/// A lock that a user has written in Lua. `docs/scripts.md` has the language.
struct Script {
  static constexpr std::size_t largest = 64 << 10;
  static constexpr std::size_t mostLines = 1'000;
  static constexpr std::size_t longestLine = 500;

  /// Drops a byte-order mark, and ends each line with a line feed. Throws InputError for what is
  /// too large or no UTF-8 text.
  Script(std::string_view source, std::string fileName, std::int32_t linesAbove = 0);

  /// Throws an InputError that gives the file and the line.
  [[noreturn]] void fail(std::int32_t line, std::string_view problem) const;

  std::string text;
  /// Where errors point: its own file, or the one in which it stands below `linesBefore` lines.
  std::string file;
  std::int32_t linesBefore = 0;
  /// Only the user can set this, and no file can.
  bool mayUseOwnServers = false;
};

bool namesAScript(std::string_view path);
/// Throws InputError.
Script readScriptFile(const std::string& path);
/// The same for a name that a file gives, which must lead to that file's folder or below.
Script readScriptBeside(const std::string& file, const std::string& name);

}  // namespace locklab
