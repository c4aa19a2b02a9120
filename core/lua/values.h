#pragma once

#include <lua.hpp>

#include <array>
#include <deque>
#include <string_view>

#include "core/protocol/reply.h"
#include "core/scenario/words.h"

/// Values on their way into Lua and out of it.
namespace locklab::lua {

/// Of a string or a number.
inline std::string_view textAt(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

inline void pushText(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}

// These set a field of the table on top of the stack.
inline void setText(lua_State* lua, const char* name, std::string_view text) {
  pushText(lua, text);
  lua_setfield(lua, -2, name);
}
inline void setNumber(lua_State* lua, const char* name, std::int64_t number) {
  lua_pushnumber(lua, static_cast<lua_Number>(number));
  lua_setfield(lua, -2, name);
}
inline void setFunction(lua_State* lua, const char* name, lua_CFunction function) {
  lua_pushcfunction(lua, function);
  lua_setfield(lua, -2, name);
}

/// Makes strings and numbers the words of a command, each number with all its digits.
class WordReader {
 public:
  /// Raises an error for any other value. The word is valid until the next `clear`, and while the
  /// value is on the stack.
  std::string_view add(lua_State* lua, int index);
  void clear();
  Words words() const { return words_; }

 private:
  std::vector<std::string_view> words_;
  std::deque<std::array<char, 32>> digits_;
  std::size_t numbers_ = 0;
};

/// Redis gives its own scripts a status as `{ok = …}`, and clients give it as a string.
enum class StatusAs : std::uint8_t { Table, Text };
void pushAnswer(lua_State* lua, const RedisAnswer& answer, StatusAs form);

}  // namespace locklab::lua
