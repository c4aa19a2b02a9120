#include "core/lua/values.h"

#include <charconv>
#include <cmath>

namespace locklab::lua {

std::string_view WordReader::add(lua_State* lua, int index) {
  const int type = lua_type(lua, index);
  if (type == LUA_TSTRING) return words_.emplace_back(textAt(lua, index));
  if (type != LUA_TNUMBER) luaL_typerror(lua, index, "string or number");
  if (numbers_ == digits_.size()) digits_.emplace_back();
  auto& digits = digits_[numbers_++];
  const double number = lua_tonumber(lua, index);
  const bool isWhole =
      std::abs(number) < 0x1p63 && number == static_cast<double>(static_cast<std::int64_t>(number));
  return words_.emplace_back(
      digits.begin(),
      isWhole ? std::to_chars(digits.begin(), digits.end(), static_cast<std::int64_t>(number)).ptr
              : std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void WordReader::clear() {
  words_.clear();
  numbers_ = 0;
}

void pushAnswer(lua_State* lua, const RedisAnswer& answer, StatusAs form) {
  using enum RedisAnswer::Type;
  if (answer.type == Nil) return lua_pushboolean(lua, 0);
  if (answer.type == Integer) return lua_pushnumber(lua, static_cast<lua_Number>(answer.integer));
  if (answer.type == Text || (answer.type == Status && form == StatusAs::Text))
    return pushText(lua, answer.text);
  lua_checkstack(lua, 3);
  lua_createtable(lua, static_cast<int>(answer.items.size()), 0);
  if (answer.type != Array) return setText(lua, answer.type == Status ? "ok" : "err", answer.text);
  int index = 0;
  for (const RedisAnswer& item : answer.items) {
    pushAnswer(lua, item, form);
    lua_rawseti(lua, -2, ++index);
  }
}

}  // namespace locklab::lua
