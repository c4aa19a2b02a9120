#include "core/lua/sandbox.h"

#include <cstdlib>
#include <ctime>
#include <utility>

#include "core/lua/library.h"
#include "core/lua/values.h"
#include "core/scenario/errors.h"
#include "core/scenario/random.h"
#include "core/scenario/words.h"

namespace locklab::lua {
namespace {

constexpr int instructionsAHook = 1'000;
constexpr Duration timeOfAnInstruction = 20ns;
// Thousands of workers could each stay just under their own limit.
constexpr std::size_t mostMemoryOfAThread = 1 << 30;
constexpr std::size_t largeBlock = 4 << 10;
constexpr std::string_view placeMark = "script:";

thread_local std::size_t threadsMemory = 0;

// Not the wall's, or a busy machine would stop a sound script.
Duration processorTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1s * time.tv_sec + 1ns * time.tv_nsec;
}

std::string tooLong() {
  return Error::tr("the script has run for too long. Is this loop endless?");
}

std::string whyRefused(std::int64_t budget) {
  return budget < 0
             ? tooLong()
             : Error::tr("the script needs more than {} MiB of memory.", Sandbox::mostMemory >> 20);
}

/// Lua puts "script:LINE: " before most of its messages.
Sandbox::Failure parseMessage(std::string_view message, std::int32_t line) {
  constexpr std::size_t longest = 300;
  const std::size_t end = message.find(": ");
  if (message.starts_with(placeMark) && end != std::string_view::npos) {
    const auto named = parseInteger(message.substr(0, end).substr(std::min(placeMark.size(), end)));
    if (named > 0 && named < INT16_MAX) {
      line = static_cast<std::int32_t>(*named);
      message.remove_prefix(end + 2);
    }
  }
  return {line, std::string{message.substr(0, longest)}};
}

}  // namespace

Sandbox::Sandbox() : lua_(lua_newstate(allocate, this)) {
  if (lua_ == nullptr) throw std::bad_alloc{};
  openLibrary(lua_);
  lua_register(lua_, "pcall", pcall);
  lua_register(lua_, "xpcall", xpcall);
  const auto count = [](lua_State* thread, lua_Debug* /*where*/) {
    of(thread).charge(thread, instructionsAHook);
    of(thread).meter(thread);
  };
  lua_sethook(lua_, count, LUA_MASKCOUNT, instructionsAHook);
}

Sandbox::~Sandbox() {
  lua_close(lua_);
}

Sandbox& Sandbox::of(lua_State* lua) {
  void* self = nullptr;
  lua_getallocf(lua, &self);
  return *static_cast<Sandbox*>(self);
}

// NOLINTBEGIN(cppcoreguidelines-no-malloc): Lua asks for `realloc`.
void* Sandbox::allocate(void* self, void* block, std::size_t oldSize, std::size_t size) {
  Sandbox& sandbox = *static_cast<Sandbox*>(self);
  // A few instructions can copy megabytes, long before the next hook.
  if (size > largeBlock && sandbox.isRunning_)
    sandbox.budget_ -= static_cast<std::int64_t>(std::min(size, mostMemory) / 4);
  if (size > oldSize && sandbox.isRunning_ &&
      (size > mostMemory || (size > largeBlock && sandbox.budget_ < 0) ||
       sandbox.memory_ + size - oldSize > mostMemory || threadsMemory > mostMemoryOfAThread))
    return nullptr;
  void* moved = nullptr;
  if (size == 0) {
    std::free(block);
  } else if (moved = std::realloc(block, size); moved == nullptr) {
    return nullptr;
  }
  sandbox.memory_ += size - oldSize;
  threadsMemory += size - oldSize;
  return moved;
}
// NOLINTEND(cppcoreguidelines-no-malloc)

std::optional<Sandbox::Failure> Sandbox::load(lua_State* thread, std::string_view text) {
  if (text.starts_with(LUA_SIGNATURE[0])) return Failure{1, Error::tr("bytecode is not accepted.")};
  if (luaL_loadbuffer(thread, text.data(), text.size(), "=script") == 0) return {};
  Failure failure = parseMessage(textAt(thread, -1), 1);
  lua_pop(thread, 1);
  return failure;
}

int Sandbox::resume(lua_State* thread, int arguments) {
  meteredAt_.reset();
  isRunning_ = true;
  const int status = lua_resume(thread, arguments);
  isRunning_ = false;
  return status;
}

int Sandbox::call(int arguments, int results) {
  meteredAt_.reset();
  isRunning_ = true;
  const int status = lua_pcall(lua_, arguments, results, 0);
  isRunning_ = false;
  return status;
}

Sandbox::Failure Sandbox::failureOf(lua_State* thread, int status) {
  Failure failure{currentLine(thread), Error::tr("the script raised an error that is no text.")};
  if (stopped_) {
    failure = *std::exchange(stopped_, {});
  } else if (status == LUA_ERRMEM) {
    failure.why = whyRefused(budget_);
  } else if (lua_type(thread, -1) == LUA_TSTRING) {
    failure = parseMessage(textAt(thread, -1), failure.line);
  }
  lua_pop(thread, 1);
  return failure;
}

void Sandbox::stop(lua_State* thread, std::string why) {
  if (!stopped_) stopped_ = {currentLine(thread), std::move(why)};
  lua_pushnil(thread);
  lua_error(thread);
  std::unreachable();
}

void Sandbox::charge(lua_State* thread, std::int64_t instructions) {
  budget_ -= instructions;
  if (budget_ < 0) stop(thread, tooLong());
}

void Sandbox::meter(lua_State* thread) {
  const Duration now = processorTime();
  charge(thread, (now - std::exchange(meteredAt_, now).value_or(now)) / timeOfAnInstruction);
}

std::uint64_t Sandbox::random() {
  return mix(++random_);
}

bool Sandbox::tryCall(lua_State* lua, int arguments) {
  Sandbox& sandbox = of(lua);
  ++sandbox.pcalls_;
  const int status = lua_pcall(lua, arguments, LUA_MULTRET, 0);
  --sandbox.pcalls_;
  if (status == LUA_ERRMEM || sandbox.stopped_) sandbox.stop(lua, whyRefused(sandbox.budget_));
  return status == 0;
}

int Sandbox::pcall(lua_State* lua) {
  luaL_checkany(lua, 1);
  const bool ran = tryCall(lua, lua_gettop(lua) - 1);
  luaL_checkstack(lua, 1, "too many results");
  lua_pushboolean(lua, ran ? 1 : 0);
  lua_insert(lua, 1);
  return lua_gettop(lua);
}

// Lua's own runs the handler before it unwinds, and within a hook that would be with no budget.
int Sandbox::xpcall(lua_State* lua) {
  luaL_checkany(lua, 2);
  lua_settop(lua, 2);
  lua_insert(lua, 1);
  const bool ran = tryCall(lua, 0);
  luaL_checkstack(lua, 1, "too many results");
  if (ran) {
    lua_remove(lua, 1);
  } else {
    lua_call(lua, 1, 1);
  }
  lua_pushboolean(lua, ran ? 1 : 0);
  lua_insert(lua, 1);
  return lua_gettop(lua);
}

std::int32_t currentLine(lua_State* thread, int firstLevel) {
  lua_Debug frame;
  for (int level = firstLevel; lua_getstack(thread, level, &frame) != 0; ++level) {
    lua_getinfo(thread, "l", &frame);
    if (frame.currentline > 0) return frame.currentline;
  }
  return 1;
}

}  // namespace locklab::lua
