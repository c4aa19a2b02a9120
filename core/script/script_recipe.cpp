#include "core/script/script_recipe.h"

#include <cmath>

#include "core/lua/values.h"
#include "core/scenario/errors.h"
#include "core/script/strand.h"

namespace locklab::script {
namespace {

class ScriptRecipe final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    take_ = std::make_shared<Take>(Life::of(calls, scenario(), take()), calls, key);
    take_->onLost = [this] { loseLock(); };
    take_->life->interpreter.sandbox.refund(lua::Sandbox::fullBudget);
    Strand strand{take_, Step::Acquire};
    lua_State* lua = strand.thread();
    makeLockTable(lua);
    pushCall(lua, "acquire");
    co_await strand.run(1);
    if (lua_toboolean(lua, 1) != 0) co_return !scenario().fencing || granted(tokenIn(lua));
    // Its own clock decides, as it did for the script.
    deadline = ownDeadline_ && clock() >= *ownDeadline_ ? now() : Time::max();
    if (outOfPatience()) co_return co_await giveUp();
    co_await withdraw();
    co_return false;
  }

  Task<> release() override {
    Strand strand{take_, Step::Release};
    pushCall(strand.thread(), "release");
    co_await strand.run(1);
    co_await withdraw();
  }

  Task<> withdraw() override {
    const std::vector<std::string> channels = take_->end();
    for (const std::string& channel : channels) {
      co_await calls.call({.command = RedisCommand{"UNSUBSCRIBE", channel},
                           .server = Server::Redis,
                           .use = Link::Use::Channel,
                           .step = Step::Subscribe,
                           .purpose = Purpose::Look,
                           .isAStep = false});
    }
  }

  void makeLockTable(lua_State* lua) {
    lua_createtable(lua, 0, 9);
    lua::setText(lua, "key", key);
    lua::setText(lua, "id", id);
    lua::setText(lua, "mode", nameOf(workload().mode));
    lua::setNumber(lua, "worker", number(worker()));
    lua::setNumber(lua, "ttl", toMilliseconds(workload().ttl));
    lua::setNumber(lua, "retry", toMilliseconds(scenario().retry));
    lua::setNumber(lua, "permits", scenario().permits);
    lua_pushboolean(lua, expiry() ? 1 : 0);
    lua_setfield(lua, -2, "expiry");
    if (workload().patience) {
      ownDeadline_ = clock() + toMilliseconds(*workload().patience);
      lua::setNumber(lua, "deadline", *ownDeadline_);
    }
    take_->references.push_back(luaL_ref(lua, LUA_REGISTRYINDEX));
  }

  void pushCall(lua_State* lua, const char* function) const {
    lua_pushstring(lua, function);
    lua_rawget(lua, LUA_GLOBALSINDEX);
    if (!lua_isfunction(lua, -1))
      scenario().script->fail(
          1, Error::tr("a script needs function {}(lock), which must not be local.", function));
    lua_rawgeti(lua, LUA_REGISTRYINDEX, take_->references.front());
  }

  /// Of acquire's results. A reader needs none.
  std::int64_t tokenIn(lua_State* lua) const {
    const double token = lua_isnumber(lua, 2) != 0 ? lua_tonumber(lua, 2) : -1;
    if (token >= 0 && token <= 0x1p53 && token == std::trunc(token))
      return static_cast<std::int64_t>(token);
    if (reads()) return noToken;
    lua_Debug function{};
    pushCall(lua, "acquire");
    lua_pop(lua, 1);
    lua_getinfo(lua, ">S", &function);
    scenario().script->fail(
        std::max(function.linedefined, 1),
        Error::tr(
            "with lock.fencing, acquire must return true and a token: a whole number from 0."));
  }

  std::shared_ptr<Take> take_;
  /// By `clock`.
  std::optional<std::int64_t> ownDeadline_;
};

}  // namespace

std::unique_ptr<Recipe> makeRecipe(const Request& request) {
  return std::make_unique<ScriptRecipe>(request);
}

}  // namespace locklab::script
