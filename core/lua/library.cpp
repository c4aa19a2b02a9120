#include "core/lua/library.h"

#include <bit>
#include <cmath>

#include "core/lua/sandbox.h"
#include "core/lua/values.h"
#include "core/scenario/errors.h"

namespace locklab::lua {
namespace {

constexpr double longestList = 1e6;

/// The most steps that matching can take. Each repetition may end anywhere in the text.
double stepsToMatch(std::string_view pattern, std::size_t length) {
  const auto size = static_cast<double>(length);
  double steps = pattern.starts_with('^') ? 1 : size + 1;
  double repetitions = 0;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '%') {
      if (pattern.substr(++at).starts_with('b')) steps *= size + 1;
    } else if (pattern[at] == '[') {
      at += pattern.substr(at).starts_with("[^") ? 2 : 1;
      for (const std::size_t first = at;
           at < pattern.size() && (at == first || pattern[at] != ']');)
        at += pattern[at] == '%' ? 2 : 1;
    } else if (pattern[at] == '?') {
      steps *= 2;
    } else if (std::string_view{"*+-"}.contains(pattern[at])) {
      ++repetitions;
      steps *= (size + repetitions) / repetitions;
    }
  }
  return steps;
}

void checkPattern(lua_State* lua) {
  constexpr std::size_t longestPattern = 500;
  constexpr double mostSteps = 3e8;
  constexpr double stepsWorthTiming = 1e5;
  luaL_checkstring(lua, 1);
  luaL_checkstring(lua, 2);
  const double steps = stepsToMatch(textAt(lua, 2), lua_objlen(lua, 1));
  if (lua_objlen(lua, 2) > longestPattern || steps > mostSteps)
    Sandbox::of(lua).stop(lua, Error::tr("this pattern could take too long on so long a text."));
  if (steps > stepsWorthTiming) Sandbox::of(lua).meter(lua);
}

// A table with a few far keys can have any length.
void checkSpan(lua_State* lua, int lastPosition) {
  bool isTooFar = lua_istable(lua, 1) && static_cast<double>(lua_objlen(lua, 1)) > longestList;
  for (int i = 2; i <= lastPosition; ++i)
    isTooFar = isTooFar || !(std::abs(lua_tonumber(lua, i)) <= longestList);
  if (isTooFar) Sandbox::of(lua).stop(lua, Error::tr("a count or a position is too large."));
}

template <int LastPosition>
void checkPositions(lua_State* lua) {
  checkSpan(lua, LastPosition);
}

void checkInsertion(lua_State* lua) {
  checkSpan(lua, lua_gettop(lua) > 2 ? 2 : 1);
}

template <void (*Check)(lua_State*)>
void guard(lua_State* lua, const char* table, std::initializer_list<const char*> names) {
  const auto checked = [](lua_State* caller) {
    Check(caller);
    return lua_tocfunction(caller, lua_upvalueindex(1))(caller);
  };
  lua_getglobal(lua, table);
  for (const char* name : names) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, checked, 1);
    lua_setfield(lua, -2, name);
  }
  lua_pop(lua, 1);
}

void drop(lua_State* lua, const char* table, std::initializer_list<const char*> names) {
  lua_getglobal(lua, table);
  for (const char* name : names) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
  }
  lua_pop(lua, 1);
}

int drawNumber(lua_State* lua) {
  const double share = static_cast<double>(Sandbox::of(lua).random() >> 11) * 0x1p-53;
  if (lua_gettop(lua) == 0) return lua_pushnumber(lua, share), 1;
  const int last = std::min(lua_gettop(lua), 2);
  const double low = last == 2 ? std::trunc(luaL_checknumber(lua, 1)) : 1;
  const double high = std::trunc(luaL_checknumber(lua, last));
  luaL_argcheck(lua, low <= high, last, "interval is empty");
  lua_pushnumber(lua, low + std::floor(share * (high - low + 1)));
  return 1;
}

int setSeed(lua_State* lua) {
  Sandbox::of(lua).seed(std::bit_cast<std::uint64_t>(luaL_checknumber(lua, 1)));
  return 0;
}

}  // namespace

void openLibrary(lua_State* lua) {
  for (const lua_CFunction library : {luaopen_base, luaopen_table, luaopen_string, luaopen_math}) {
    lua_pushcfunction(lua, library);
    lua_call(lua, 0, 0);
  }
  drop(lua, "_G",
       {"collectgarbage", "coroutine", "dofile", "getfenv", "load", "loadfile", "loadstring",
        "newproxy", "print", "setfenv"});
  drop(lua, "string", {"dump", "gfind"});
  drop(lua, "table", {"foreach", "foreachi"});
  guard<checkPattern>(lua, "string", {"find", "gmatch", "gsub", "match"});
  guard<checkPositions<2>>(lua, "string", {"rep"});
  guard<checkPositions<1>>(lua, "table", {"sort"});
  guard<checkPositions<2>>(lua, "table", {"remove"});
  guard<checkInsertion>(lua, "table", {"insert"});
  guard<checkPositions<3>>(lua, "_G", {"unpack"});
  lua_getglobal(lua, "math");
  setFunction(lua, "random", drawNumber);
  setFunction(lua, "randomseed", setSeed);
  lua_pop(lua, 1);
}

}  // namespace locklab::lua
