#pragma once

#include <variant>
#include <vector>

#include "core/lua/sandbox.h"
#include "core/lua/values.h"
#include "core/protocol/command.h"
#include "core/scenario/scenario.h"
#include "core/script/redis_guard.h"

namespace locklab::script {

/// What can be told of a script without a run.
struct Outline {
  Server server{};
  /// Whether its code mentions `every`, `wait`, `subscribe` and `mode`.
  bool renews = false;
  bool waits = false;
  bool subscribes = false;
  bool readsMode = false;

  auto operator<=>(const Outline&) const = default;
};

/// Throws InputError for a script that does not compile, or lacks a part.
Outline outlineOf(const Script& script);
/// Whether it may send TIME, in an EVAL or by itself.
bool mentionsServersClock(const Script& script);

/// What a script has asked for, and waits for.
struct Wish {
  enum class Type : std::uint8_t { Call, Subscribe, Session, Sleep, Wait };

  Type type{};
  std::int32_t line = 0;
  Command command{};
  /// Of a sleep or a wait. `Duration::max()` for a wait with no limit.
  Duration time{};
};

/// What a script has done that takes no waiting.
struct Deed {
  enum class Type : std::uint8_t { Print, Every, Lost };

  Type type{};
  std::string text{};
  /// These are of `every`. The function is a reference into the registry.
  std::int32_t line = 0;
  Duration period{};
  int function = LUA_NOREF;
};

/// One worker's Lua, with the script loaded. Its functions never touch the run: they yield with a
/// Wish or leave a Deed, and whoever has resumed the thread carries that out.
class Interpreter {
 public:
  /// Runs the script's top level. Throws InputError, as `resume` does.
  Interpreter(const Script& source, std::uint64_t seed, std::int64_t now);

  static Interpreter& of(lua_State* lua);

  /// An idle thread, which stays the caller's until it is given back.
  lua_State* takeThread();
  void giveBack(lua_State* thread);
  /// False once the thread's function has returned. Otherwise it waits for `wish`.
  bool resume(lua_State* thread, int arguments);

  const Script& script;
  lua::Sandbox sandbox;
  /// As the script has set it.
  Server server{};
  /// Set these before each `resume`. The key is empty at the top level.
  std::string_view lockKey;
  std::int64_t clock;
  bool hasReadClock = false;
  Wish wish;
  std::vector<Deed> deeds;
  EvalGuard evalGuard;
  lua::WordReader words;

 private:
  void checkParts();

  std::vector<lua_State*> idle_;
};

}  // namespace locklab::script
