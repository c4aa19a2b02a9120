#pragma once

#include <lua.hpp>

#include <optional>
#include <string>

#include "core/scenario/duration.h"

namespace locklab::lua {

/// Lua 5.1 with `string`, `table` and a seeded `math`, and no way to files, processes or bytecode.
///
/// Code runs on a budget, counted in instructions. Time in the library is charged too, since one
/// instruction can search megabytes. Going past a limit is an error that `pcall` does not catch.
class Sandbox {
 public:
  static constexpr std::int64_t fullBudget = 20'000'000;
  static constexpr std::size_t mostMemory = 16 << 20;

  struct Failure {
    std::int32_t line = 1;
    std::string why;
  };

  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  static Sandbox& of(lua_State* lua);
  /// For its owner, whom a function that Lua calls needs to find.
  void* owner = nullptr;
  lua_State* state() const { return lua_; }

  /// Pushes the text as a function onto `thread`; or if it does not compile, says why.
  static std::optional<Failure> load(lua_State* thread, std::string_view text);
  /// As `lua_resume` and `lua_pcall`, within the limits.
  int resume(lua_State* thread, int arguments);
  int call(int arguments, int results);
  /// After one of those has returned this error.
  Failure failureOf(lua_State* thread, int status);

  /// For a function that Lua has called: raises an error that ends the script.
  [[noreturn]] void stop(lua_State* thread, std::string why);
  void charge(lua_State* thread, std::int64_t instructions);
  /// Charges the time since this was last called, if that was since Lua began to run.
  void meter(lua_State* thread);
  void refund(std::int64_t instructions) { budget_ = std::min(budget_ + instructions, fullBudget); }
  bool isInPcall() const { return pcalls_ > 0; }

  void seed(std::uint64_t seed) { random_ = seed; }
  std::uint64_t random();

 private:
  static void* allocate(void* self, void* block, std::size_t oldSize, std::size_t size);
  static int pcall(lua_State* lua);
  static int xpcall(lua_State* lua);
  /// Calls the function at the bottom of the stack, and leaves its results or its error.
  static bool tryCall(lua_State* lua, int arguments);

  std::size_t memory_ = 0;
  std::int64_t budget_ = fullBudget;
  std::optional<Duration> meteredAt_;
  std::optional<Failure> stopped_;
  std::uint64_t random_ = 0;
  int pcalls_ = 0;
  /// Only then may an allocation fail, since nothing else could catch that.
  bool isRunning_ = false;
  lua_State* lua_;
};

/// Of the innermost Lua function on the thread's stack.
std::int32_t currentLine(lua_State* thread, int firstLevel = 0);

}  // namespace locklab::lua
