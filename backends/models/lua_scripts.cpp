#include "backends/models/lua_scripts.h"

#include <cmath>

#include "core/lua/sandbox.h"
#include "core/lua/values.h"
#include "core/models/by_text.h"

namespace locklab::sim {
namespace {

using Type = RedisAnswer::Type;
using lua::textAt;

// Makes the globals that scripts see. They can change none, so nothing passes from run to run.
constexpr std::string_view makeGlobals = R"lua(
local globals, error, setmetatable = _G, error, setmetatable
local function readOnly(table)
  return setmetatable({}, {__index = table, __metatable = false,
    __newindex = function() error('Attempt to modify a readonly table', 2) end})
end
redis.error_reply = function(text) return {err = text} end
redis.status_reply = function(text) return {ok = text} end
redis.replicate_commands = function() return true end
redis.log = function() end
local function lack(name) error('the simulator does not know "' .. name .. '". Run it live.', 3) end
setmetatable(redis, {__index = function(_, name)
  if name == 'sha1hex' or name == 'setresp' then lack('redis.' .. name) end
end})
getmetatable('').__metatable = false
rawset, _G = nil, nil
string, table, math, redis = readOnly(string), readOnly(table), readOnly(math), readOnly(redis)
KEYS, ARGV = {}, {}
return readOnly(setmetatable(globals, {__index = function(_, name)
  if name == 'cjson' or name == 'cmsgpack' or name == 'bit' or name == 'struct' then lack(name) end
  error("Script attempted to access nonexistent global variable '" .. name .. "'", 2)
end})))lua";

/// `room` counts values down, since a table may hold itself.
RedisAnswer pop(lua_State* lua, int depth, int& room) {
  constexpr int deepest = 100;
  RedisAnswer answer;
  if (depth > deepest || --room < 0 || lua_checkstack(lua, 2) == 0) {
    answer = {Type::Error, 0, "ERR reached lua stack limit"};
  } else if (lua_type(lua, -1) == LUA_TNUMBER) {
    const double number = lua_tonumber(lua, -1);
    answer = {Type::Integer,
              std::abs(number) < 0x1p63 ? static_cast<std::int64_t>(number) : INT64_MIN};
  } else if (lua_type(lua, -1) == LUA_TSTRING) {
    answer = {Type::Text, 0, std::string{textAt(lua, -1)}};
    room -= static_cast<int>(answer.text.size() / 100);
  } else if (lua_istable(lua, -1)) {
    for (const auto& [field, type] : {std::pair{"ok", Type::Status}, {"err", Type::Error}}) {
      lua_pushstring(lua, field);
      lua_rawget(lua, -2);
      if (lua_type(lua, -1) == LUA_TSTRING) answer = {type, 0, lua_tostring(lua, -1)};
      lua_pop(lua, 1);
    }
    if (answer.type == Type::Nil) answer.type = Type::Array;
    while (answer.type == Type::Array && room >= 0) {
      lua_rawgeti(lua, -1, static_cast<int>(answer.items.size()) + 1);
      if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        break;
      }
      answer.items.push_back(pop(lua, depth + 1, room));
    }
  } else if (lua_isboolean(lua, -1) && lua_toboolean(lua, -1) != 0) {
    answer = {Type::Integer, 1};
  }
  lua_pop(lua, 1);
  return answer;
}

class ServersInterpreter {
 public:
  ServersInterpreter() {
    lua_newtable(lua_);
    for (const auto& [name, function] :
         {std::pair{"call", callRedis<true>}, {"pcall", callRedis<false>}}) {
      lua_pushlightuserdata(lua_, this);
      lua_pushcclosure(lua_, function, 1);
      lua_setfield(lua_, -2, name);
    }
    lua_setglobal(lua_, "redis");
    lua::Sandbox::load(lua_, makeGlobals);
    lua_call(lua_, 0, 1);
  }

  RedisAnswer evaluate(Words command, const std::function<RedisAnswer(Words)>& call) {
    const std::int64_t keys = parseInteger(command[2]).value_or(-1);
    if (keys < 0 || keys > std::ssize(command) - 3)
      return {Type::Error, 0, "ERR Number of keys can't be greater than number of args"};
    call_ = &call;
    setGlobal("KEYS", command.subspan(3, keys));
    setGlobal("ARGV", command.subspan(3 + keys));
    sandbox_.refund(2 * lua::Sandbox::fullBudget);
    sandbox_.seed(0);
    std::optional<lua::Sandbox::Failure> failure = pushScript(command[1]);
    if (const int status = failure ? 0 : sandbox_.call(0, 1); status != 0) {
      failure = sandbox_.failureOf(lua_, status);
      lua_gc(lua_, LUA_GCCOLLECT, 0);
    }
    call_ = nullptr;
    if (failure) return {Type::Error, 0, failure->why};
    int room = 100'000;
    return pop(lua_, 0, room);
  }

 private:
  static constexpr std::size_t mostCompiled = 100;
  /// Their place on the stack.
  static constexpr int globals = 1;

  std::optional<lua::Sandbox::Failure> pushScript(std::string_view script) {
    auto compiled = compiled_.find(script);
    if (compiled == compiled_.end()) {
      if (compiled_.size() == mostCompiled) forgetScripts();
      if (auto failure = lua::Sandbox::load(lua_, script)) return failure;
      lua_pushvalue(lua_, globals);
      lua_setfenv(lua_, -2);
      compiled = compiled_.emplace(script, luaL_ref(lua_, LUA_REGISTRYINDEX)).first;
    }
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, compiled->second);
    return {};
  }

  void forgetScripts() {
    for (const auto& [script, reference] : compiled_)
      luaL_unref(lua_, LUA_REGISTRYINDEX, reference);
    compiled_.clear();
  }

  void setGlobal(const char* name, Words words) {
    lua_createtable(lua_, static_cast<int>(words.size()), 0);
    int index = 0;
    for (const std::string_view word : words) {
      lua::pushText(lua_, word);
      lua_rawseti(lua_, -2, ++index);
    }
    lua_setglobal(lua_, name);
  }

  template <bool Raises>
  static int callRedis(lua_State* lua) {
    auto& self = *static_cast<ServersInterpreter*>(lua_touserdata(lua, lua_upvalueindex(1)));
    self.words_.clear();
    for (int i = 1, count = std::max(lua_gettop(lua), 1); i <= count; ++i) self.words_.add(lua, i);
    const RedisAnswer answer = (*self.call_)(self.words_.words());
    if (Raises && answer.type == Type::Error)
      return lua::pushText(lua, answer.text), lua_error(lua);
    lua::pushAnswer(lua, answer, lua::StatusAs::Table);
    return 1;
  }

  lua::Sandbox sandbox_;
  lua_State* lua_ = sandbox_.state();
  ByText<int> compiled_;
  lua::WordReader words_;
  const std::function<RedisAnswer(Words)>* call_ = nullptr;
};

}  // namespace

RedisAnswer evaluate(Words command, const std::function<RedisAnswer(Words)>& call) {
  thread_local ServersInterpreter interpreter;
  return interpreter.evaluate(command, call);
}

}  // namespace locklab::sim
