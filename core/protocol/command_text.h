#pragma once

#include <string>
#include <string_view>

#include "core/protocol/command.h"
#include "core/protocol/reply.h"

namespace locklab {

/// Spells commands and answers as the servers' own command lines would. It leaves out the run's
/// prefix, escapes what is not printable ASCII, and ends a long word or a script's first line with
/// "…". A result is valid until the next call of the same method.
class CommandText {
 public:
  /// The first key, znode or table that the command names.
  std::string_view nameIn(const Command& command, std::string_view prefix);
  std::string_view of(const Command& command, std::string_view prefix);
  std::string_view of(const Reply& reply, Server server, std::string_view prefix);

 private:
  std::string name_;
  std::string command_;
  std::string answer_;
};

inline constexpr std::size_t longestName = 120;
inline constexpr std::size_t longestValue = 100;

/// Appends a name or a value in that way, with no quotes.
void appendPrintable(std::string& text, std::string_view bytes, std::string_view prefix,
                     std::size_t most);

}  // namespace locklab
