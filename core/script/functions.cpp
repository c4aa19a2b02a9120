#include "core/script/functions.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/lua/values.h"
#include "core/protocol/command_text.h"
#include "core/scenario/errors.h"
#include "core/script/interpreter.h"

namespace locklab::script {
namespace {

constexpr std::size_t longestWord = 64 << 10;
// What is sent is charged too, which bounds what a script can pile up on a server.
constexpr std::int64_t costOfAByte = 4;
constexpr std::int64_t costOfADeed = 200;

void stopIf(lua_State* lua, const std::string& objection) {
  if (!objection.empty()) lua::Sandbox::of(lua).stop(lua, objection);
}

Interpreter& inATake(lua_State* lua) {
  Interpreter& self = Interpreter::of(lua);
  if (self.lockKey.empty())
    self.sandbox.stop(lua, Error::tr("this can be called only from acquire, release or every."));
  return self;
}

Interpreter& inATakeOn(Server server, lua_State* lua) {
  Interpreter& self = inATake(lua);
  if (self.server != server)
    self.sandbox.stop(lua, Error::tr("this call is for {}, and the script's server is {}.",
                                     nameOf(server), nameOf(self.server)));
  return self;
}

int yieldWith(lua_State* lua, Interpreter& self, Wish&& wish) {
  if (self.sandbox.isInPcall())
    self.sandbox.stop(lua, Error::tr("Lua 5.1 cannot wait inside pcall. Make this call outside it: "
                                     "a call that fails returns nil and the reason."));
  self.sandbox.charge(lua, costOfADeed);
  wish.line = lua::currentLine(lua, 1);
  self.wish = std::move(wish);
  return lua_yield(lua, 0);
}

std::string_view wordOf(lua_State* lua, Interpreter& self, int index, bool isCode = false) {
  if (index == 1) self.words.clear();
  const std::string_view word = self.words.add(lua, index);
  luaL_argcheck(lua, word.size() <= longestWord, index, "longer than 64 KiB");
  if (!isCode) self.sandbox.charge(lua, costOfAByte * std::ssize(word));
  return word;
}

Duration timeOf(lua_State* lua, int index) {
  const double milliseconds = luaL_checknumber(lua, index);
  if (!(milliseconds > 0)) return {};
  return 1ms * static_cast<std::int64_t>(
                   std::ceil(std::min(milliseconds, 1.0 * toMilliseconds(longestDuration))));
}

int callRedis(lua_State* lua) {
  Interpreter& self = inATakeOn(Server::Redis, lua);
  const bool isEval = isOption(wordOf(lua, self, 1), "EVAL");
  for (int i = 2, count = lua_gettop(lua); i <= count; ++i) wordOf(lua, self, i, isEval && i == 2);
  RedisCommand command{self.words.words()};
  stopIf(lua, objectionToCommand(command, self.lockKey));
  return yieldWith(lua, self, {.type = Wish::Type::Call, .command = std::move(command)});
}

int subscribe(lua_State* lua) {
  Interpreter& self = inATakeOn(Server::Redis, lua);
  const std::string_view channel = wordOf(lua, self, 1);
  stopIf(lua, objectionToName(channel, self.lockKey));
  return yieldWith(lua, self,
                   {.type = Wish::Type::Subscribe, .command = RedisCommand{"SUBSCRIBE", channel}});
}

/// A sequence number completes the last part of a sequential node's path.
bool isValidPath(std::string_view path, bool isSequential) {
  const std::string whole = std::string{path} + (isSequential ? "0/" : "/");
  return path.size() <= longestName && !whole.contains("//") && !whole.contains("/./") &&
         !whole.contains("/../") &&
         std::ranges::all_of(path, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

/// Reads an optional table of flags, of which each must be one of the names.
std::array<bool, 2> flagsOf(lua_State* lua, int index,
                            std::initializer_list<std::string_view> names) {
  std::array<bool, 2> flags{};
  if (lua_isnoneornil(lua, index)) return flags;
  luaL_checktype(lua, index, LUA_TTABLE);
  for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
    const std::string_view key = lua_type(lua, -2) == LUA_TSTRING ? lua::textAt(lua, -2) : "";
    const auto* found = std::ranges::find(names, key);
    if (found == names.end())
      stopIf(lua, Error::tr("expected the option {}, found {}.", listOf(names), inQuotes(key)));
    flags.at(found - names.begin()) = lua_toboolean(lua, -1) != 0;
  }
  return flags;
}

template <ZkVerb Verb>
int callZooKeeper(lua_State* lua) {
  Interpreter& self = inATakeOn(Server::ZooKeeper, lua);
  ZkRequest request{Verb, pool::String{wordOf(lua, self, 1)}};
  if (Verb == ZkVerb::Set || (Verb == ZkVerb::Create && lua_gettop(lua) > 1))
    request.data = wordOf(lua, self, 2);
  if (Verb == ZkVerb::Create) {
    const auto [isEphemeral, isSequential] = flagsOf(lua, 3, {"ephemeral", "sequential"});
    request.isEphemeral = isEphemeral;
    request.isSequential = isSequential;
  } else if (Verb == ZkVerb::Set || Verb == ZkVerb::Delete) {
    const int index = Verb == ZkVerb::Set ? 3 : 2;
    const double version = luaL_optnumber(lua, index, ZkRequest::anyVersion);
    luaL_argcheck(lua, version >= -1 && version <= INT32_MAX, index, "no version");
    request.version = static_cast<std::int32_t>(version);
  } else {
    request.watches = flagsOf(lua, 2, {"watch"}).front();
  }
  stopIf(lua, objectionToName(request.path, self.lockKey));
  if (!isValidPath(request.path, request.isSequential))
    stopIf(lua, Error::tr("{} is no valid path for a znode.", inQuotes(request.path)));
  return yieldWith(lua, self, {.type = Wish::Type::Call, .command = std::move(request)});
}

int askForSession(lua_State* lua) {
  return yieldWith(lua, inATakeOn(Server::ZooKeeper, lua), {.type = Wish::Type::Session});
}

int sleepFor(lua_State* lua) {
  return yieldWith(lua, inATake(lua), {.type = Wish::Type::Sleep, .time = timeOf(lua, 1)});
}

int waitFor(lua_State* lua) {
  const Duration longest =
      lua_isnoneornil(lua, 1) || lua_toboolean(lua, 1) == 0 ? Duration::max() : timeOf(lua, 1);
  return yieldWith(lua, inATake(lua), {.type = Wish::Type::Wait, .time = longest});
}

int readClock(lua_State* lua) {
  Interpreter& self = Interpreter::of(lua);
  self.hasReadClock = true;
  lua_pushnumber(lua, static_cast<lua_Number>(self.clock));
  return 1;
}

int leave(lua_State* lua, Interpreter& self, Deed deed) {
  self.sandbox.charge(lua, costOfADeed);
  self.deeds.push_back(std::move(deed));
  return 0;
}

int printLine(lua_State* lua) {
  constexpr std::size_t longest = 200;
  std::string line;
  lua::WordReader words;
  for (int i = 1; i <= lua_gettop(lua); ++i) {
    if (i > 1) line += ' ';
    line += lua_isstring(lua, i) != 0 ? words.add(lua, i).substr(0, longest + 1)
            : lua_isboolean(lua, i)   ? (lua_toboolean(lua, i) != 0 ? "true" : "false")
                                      : luaL_typename(lua, i);
    if (line.size() > longest) break;
  }
  return leave(lua, Interpreter::of(lua), {Deed::Type::Print, std::move(line)});
}

int repeatEvery(lua_State* lua) {
  Interpreter& self = inATake(lua);
  const Duration period = std::max<Duration>(timeOf(lua, 1), 1ms);
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_settop(lua, 2);
  return leave(lua, self,
               {.type = Deed::Type::Every,
                .line = lua::currentLine(lua),
                .period = period,
                .function = luaL_ref(lua, LUA_REGISTRYINDEX)});
}

int tellOfLoss(lua_State* lua) {
  return leave(lua, inATake(lua), {Deed::Type::Lost});
}

}  // namespace

void addFunctions(lua_State* lua) {
  lua_newtable(lua);
  lua::setFunction(lua, "call", callRedis);
  lua::setFunction(lua, "subscribe", subscribe);
  lua_setglobal(lua, "redis");
  lua_newtable(lua);
  lua::setFunction(lua, "create", callZooKeeper<ZkVerb::Create>);
  lua::setFunction(lua, "get", callZooKeeper<ZkVerb::Get>);
  lua::setFunction(lua, "exists", callZooKeeper<ZkVerb::Exists>);
  lua::setFunction(lua, "children", callZooKeeper<ZkVerb::Children>);
  lua::setFunction(lua, "set", callZooKeeper<ZkVerb::Set>);
  lua::setFunction(lua, "delete", callZooKeeper<ZkVerb::Delete>);
  lua::setFunction(lua, "session", askForSession);
  lua_setglobal(lua, "zk");
  lua_register(lua, "sleep", sleepFor);
  lua_register(lua, "wait", waitFor);
  lua_register(lua, "now", readClock);
  lua_register(lua, "print", printLine);
  lua_register(lua, "every", repeatEvery);
  lua_register(lua, "lost", tellOfLoss);
}

}  // namespace locklab::script
