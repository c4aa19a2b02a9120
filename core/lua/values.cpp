#include "core/lua/values.h"

#include <fmt/format.h>

#include <cmath>

namespace locklab::lua {

std::string_view wordAt(lua_State* lua, int index) {
  if (lua_type(lua, index) == LUA_TNUMBER) {
    const double number = lua_tonumber(lua, index);
    if (number == std::trunc(number) && std::abs(number) < 0x1p63) {
      const fmt::format_int digits{static_cast<std::int64_t>(number)};
      pushText(lua, {digits.data(), digits.size()});
    } else {
      pushText(lua, fmt::to_string(number));
    }
    lua_replace(lua, index);
  } else if (lua_type(lua, index) != LUA_TSTRING) {
    luaL_typerror(lua, index, "string or number");
  }
  return textAt(lua, index);
}

void pushAnswer(lua_State* lua, const RedisAnswer& answer, StatusAs form) {
  using enum RedisAnswer::Type;
  lua_checkstack(lua, 3);
  if (answer.type == Nil) return lua_pushboolean(lua, 0);
  if (answer.type == Integer) return lua_pushnumber(lua, static_cast<lua_Number>(answer.integer));
  if (answer.type == Text || (answer.type == Status && form == StatusAs::Text))
    return pushText(lua, answer.text);
  lua_createtable(lua, static_cast<int>(answer.items.size()), 0);
  if (answer.type != Array) return setText(lua, answer.type == Status ? "ok" : "err", answer.text);
  int index = 0;
  for (const RedisAnswer& item : answer.items) {
    pushAnswer(lua, item, form);
    lua_rawseti(lua, -2, ++index);
  }
}

}  // namespace locklab::lua
