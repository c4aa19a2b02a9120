#include "backends/models/lua_scripts.h"

#include <lua.hpp>

#include <algorithm>
#include <memory>

#include "core/models/by_text.h"

namespace locklab::sim {
namespace {

using Type = RedisAnswer::Type;

std::string_view textAt(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

void pushText(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}

void push(lua_State* lua, const RedisAnswer& answer) {
  switch (answer.type) {
    case Type::Nil: return lua_pushboolean(lua, 0);
    case Type::Integer: return lua_pushnumber(lua, static_cast<lua_Number>(answer.integer));
    case Type::Text:
    case Type::Error: return pushText(lua, answer.text);
    case Type::Status:
      lua_createtable(lua, 0, 1);
      pushText(lua, answer.text);
      return lua_setfield(lua, -2, "ok");
    case Type::Array: break;
  }
  lua_createtable(lua, static_cast<int>(answer.items.size()), 0);
  int index = 0;
  for (const RedisAnswer& item : answer.items) {
    push(lua, item);
    lua_rawseti(lua, -2, ++index);
  }
}

RedisAnswer pop(lua_State* lua) {
  RedisAnswer answer;
  switch (lua_type(lua, -1)) {
    case LUA_TNUMBER:
      answer = {Type::Integer, static_cast<std::int64_t>(lua_tonumber(lua, -1))};
      break;
    case LUA_TSTRING: answer = {Type::Text, 0, std::string{textAt(lua, -1)}}; break;
    case LUA_TBOOLEAN:
      if (lua_toboolean(lua, -1) != 0) answer = {Type::Integer, 1};
      break;
    case LUA_TTABLE:
      for (const auto& [field, type] : {std::pair{"ok", Type::Status}, {"err", Type::Error}}) {
        lua_pushstring(lua, field);
        lua_rawget(lua, -2);
        if (lua_type(lua, -1) == LUA_TSTRING) answer = {type, 0, lua_tostring(lua, -1)};
        lua_pop(lua, 1);
      }
      if (answer.type != Type::Nil) break;
      answer.type = Type::Array;
      answer.items.reserve(lua_objlen(lua, -1));
      for (lua_rawgeti(lua, -1, 1); !lua_isnil(lua, -1);
           lua_rawgeti(lua, -1, static_cast<int>(answer.items.size()) + 1))
        answer.items.push_back(pop(lua));
      lua_pop(lua, 1);
      break;
    default: break;
  }
  lua_pop(lua, 1);
  return answer;
}

class Interpreter {
 public:
  Interpreter() {
    lua_State* lua = lua_.get();
    if (lua == nullptr) throw std::bad_alloc{};
    for (const lua_CFunction library :
         {luaopen_base, luaopen_table, luaopen_string, luaopen_math}) {
      lua_pushcfunction(lua, library);
      lua_call(lua, 0, 0);
    }
    lua_newtable(lua);
    lua_pushlightuserdata(lua, this);
    lua_pushcclosure(lua, redisCall, 1);
    lua_setfield(lua, -2, "call");
    lua_setglobal(lua, "redis");
    luaL_loadstring(lua, R"lua(
      KEYS, ARGV = {}, {}
      setmetatable(_G, {__newindex = function() error('Attempt to modify a readonly table', 2) end}))lua");
    lua_call(lua, 0, 0);
  }

  RedisAnswer evaluate(Words command, const std::function<RedisAnswer(Words)>& call) {
    const std::int64_t keys = parseInteger(command[2]).value_or(-1);
    if (keys < 0 || keys > std::ssize(command) - 3)
      return {Type::Error, 0, "ERR Number of keys can't be greater than number of args"};
    call_ = &call;
    setGlobal("KEYS", command.subspan(3, keys));
    setGlobal("ARGV", command.subspan(3 + keys));
    const bool ran = pushScript(command[1]) && lua_pcall(lua_.get(), 0, 1, 0) == 0;
    call_ = nullptr;
    RedisAnswer answer = pop(lua_.get());
    if (!ran) answer.type = Type::Error;
    return answer;
  }

 private:
  static constexpr std::size_t mostCompiled = 1000;

  /// If it does not compile, pushes the reason instead.
  bool pushScript(std::string_view script) {
    lua_State* lua = lua_.get();
    auto compiled = compiled_.find(script);
    if (compiled == compiled_.end()) {
      if (compiled_.size() == mostCompiled) forgetScripts();
      if (luaL_loadbuffer(lua, script.data(), script.size(), "script") != 0) return false;
      compiled = compiled_.emplace(script, luaL_ref(lua, LUA_REGISTRYINDEX)).first;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled->second);
    return true;
  }

  void forgetScripts() {
    for (const auto& [script, reference] : compiled_)
      luaL_unref(lua_.get(), LUA_REGISTRYINDEX, reference);
    compiled_.clear();
  }

  void setGlobal(const char* name, Words words) {
    lua_State* lua = lua_.get();
    lua_createtable(lua, static_cast<int>(words.size()), 0);
    int index = 0;
    for (const std::string_view word : words) {
      pushText(lua, word);
      lua_rawseti(lua, -2, ++index);
    }
    lua_setglobal(lua, name);
  }

  // A Lua error is a long jump, so it is raised only where no object needs destroying.
  static int redisCall(lua_State* lua) {
    luaL_checkstring(lua, 1);
    for (int i = 2; i <= lua_gettop(lua); ++i) luaL_checkstring(lua, i);
    const bool succeeded =
        static_cast<Interpreter*>(lua_touserdata(lua, lua_upvalueindex(1)))->pushAnswer();
    return succeeded ? 1 : lua_error(lua);
  }

  bool pushAnswer() {
    words_.clear();
    for (int i = 1; i <= lua_gettop(lua_.get()); ++i) words_.push_back(textAt(lua_.get(), i));
    const RedisAnswer answer = (*call_)(words_);
    push(lua_.get(), answer);
    return answer.type != Type::Error;
  }

  std::unique_ptr<lua_State, decltype(&lua_close)> lua_{luaL_newstate(), lua_close};
  ByText<int> compiled_;
  std::vector<std::string_view> words_;
  const std::function<RedisAnswer(Words)>* call_ = nullptr;
};

}  // namespace

RedisAnswer evaluate(Words command, const std::function<RedisAnswer(Words)>& call) {
  thread_local Interpreter interpreter;
  return interpreter.evaluate(command, call);
}

}  // namespace locklab::sim
