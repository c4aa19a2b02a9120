#pragma once

#include <lua.hpp>

#include <string_view>

#include "core/protocol/reply.h"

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

/// A string or a number as a word of a command. A number becomes a string in its place, with all
/// its digits. Raises an error for anything else.
std::string_view wordAt(lua_State* lua, int index);

/// Redis gives its own scripts a status as `{ok = …}`, and clients give it as a string.
enum class StatusAs : std::uint8_t { Table, Text };
void pushAnswer(lua_State* lua, const RedisAnswer& answer, StatusAs form);

}  // namespace locklab::lua
