#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace locklab::lua {

/// A piece of Lua's source. Blanks between them are left out.
struct Token {
  enum class Type : std::uint8_t { Name, Keyword, Number, String, Comment, Symbol };

  /// What stands between a string's quotes or brackets.
  std::string_view unquoted() const;

  Type type;
  /// A view of the source.
  std::string_view text;
};

/// Splits valid Lua as Lua 5.1 does, and anything else somehow.
std::vector<Token> tokensOf(std::string_view source);

}  // namespace locklab::lua
