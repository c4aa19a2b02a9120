#include "core/script/interpreter.h"

#include <algorithm>

#include "core/lua/tokens.h"
#include "core/lua/values.h"
#include "core/scenario/errors.h"
#include "core/script/functions.h"

namespace locklab::script {
namespace {

// With no metamethod, which could run outside the sandbox's limits.
int pushGlobal(lua_State* lua, const char* name) {
  lua_pushstring(lua, name);
  lua_rawget(lua, LUA_GLOBALSINDEX);
  return lua_type(lua, -1);
}

}  // namespace

Outline outlineOf(const Script& script) {
  Outline outline{Interpreter{script, 0, 0}.server};
  for (const lua::Token& token : lua::tokensOf(script.text)) {
    if (token.type == lua::Token::Type::Comment) continue;
    const std::string_view word =
        token.type == lua::Token::Type::String ? token.unquoted() : token.text;
    outline.renews = outline.renews || word == "every";
    outline.waits = outline.waits || word == "wait";
    outline.subscribes = outline.subscribes || word == "subscribe";
    outline.readsMode = outline.readsMode || word == "mode";
  }
  return outline;
}

bool mentionsServersClock(const Script& script) {
  const std::string text = folded(script.text);
  return text.contains("\"time") || text.contains("'time");
}

Interpreter::Interpreter(const Script& source, std::uint64_t seed, std::int64_t now)
    : script(source), clock(now) {
  sandbox.seed(seed);
  sandbox.owner = this;
  addFunctions(sandbox.state());
  lua_State* thread = takeThread();
  if (const auto failure = lua::Sandbox::load(thread, script.text)) {
    // Lua finds a missing `end` after the last line.
    const auto lines = static_cast<std::int32_t>(std::ranges::count(script.text, '\n'));
    script.fail(std::min(failure->line, lines), failure->why);
  }
  resume(thread, 0);
  giveBack(thread);
  checkParts();
}

void Interpreter::checkParts() {
  lua_State* lua = sandbox.state();
  const std::string name =
      pushGlobal(lua, "server") == LUA_TSTRING ? folded(lua::textAt(lua, -1)) : "";
  if (name != "redis" && name != "zookeeper")
    script.fail(1, Error::tr("a script must set server = \"redis\" or server = \"zookeeper\"."));
  server = name == "redis" ? Server::Redis : Server::ZooKeeper;
  for (const char* function : {"acquire", "release"}) {
    if (pushGlobal(lua, function) != LUA_TFUNCTION)
      script.fail(
          1, Error::tr("a script needs function {}(lock), which must not be local.", function));
  }
  lua_settop(lua, 0);
}

Interpreter& Interpreter::of(lua_State* lua) {
  return *static_cast<Interpreter*>(lua::Sandbox::of(lua).owner);
}

// The registry has each thread under its own address, which keeps it from the collector.
lua_State* Interpreter::takeThread() {
  if (!idle_.empty()) {
    lua_State* thread = idle_.back();
    idle_.pop_back();
    return thread;
  }
  lua_State* thread = lua_newthread(sandbox.state());
  lua_pushlightuserdata(sandbox.state(), thread);
  lua_insert(sandbox.state(), -2);
  lua_rawset(sandbox.state(), LUA_REGISTRYINDEX);
  return thread;
}

void Interpreter::giveBack(lua_State* thread) {
  if (lua_status(thread) == 0) {
    lua_settop(thread, 0);
    return idle_.push_back(thread);
  }
  lua_pushlightuserdata(sandbox.state(), thread);
  lua_pushnil(sandbox.state());
  lua_rawset(sandbox.state(), LUA_REGISTRYINDEX);
}

bool Interpreter::resume(lua_State* thread, int arguments) {
  const int status = sandbox.resume(thread, arguments);
  if (status == 0 || status == LUA_YIELD) return status == LUA_YIELD;
  auto [line, why] = sandbox.failureOf(thread, status);
  if (why.contains("attempt to yield across"))
    why = Error::tr(
        "Lua 5.1 cannot wait inside a metamethod, an iterator, a sort or a gsub. Make this call "
        "outside it.");
  script.fail(line, why);
}

}  // namespace locklab::script
