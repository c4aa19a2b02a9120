#include "core/lua/position.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "core/lua/values.h"
#include "core/scenario/random.h"

namespace locklab::lua {
namespace {

class Hasher {
 public:
  explicit Hasher(lua_State* thread) : lua_(thread) {
    // They are large, and nobody keeps a count in them.
    for (const char* library : {"string", "table", "math", "redis", "zk"}) {
      lua_pushstring(lua_, library);
      lua_rawget(lua_, LUA_GLOBALSINDEX);
      seen_.push_back(lua_topointer(lua_, -1));
      lua_pop(lua_, 1);
    }
  }

  std::optional<std::uint64_t> ofThread() {
    lua_Debug frame;
    // Level 0 is the function that has yielded.
    for (int level = 1; !isTooMuch_ && lua_getstack(lua_, level, &frame) != 0; ++level) {
      lua_getinfo(lua_, "lf", &frame);
      add(frame.currentline);
      addTop();
      for (int i = 1; lua_getlocal(lua_, &frame, i) != nullptr; ++i) addTop();
    }
    lua_pushvalue(lua_, LUA_GLOBALSINDEX);
    addTop();
    return isTooMuch_ ? std::nullopt : std::optional{hash_};
  }

 private:
  static constexpr std::size_t mostObjects = 100;
  static constexpr std::size_t mostValues = 5'000;

  void add(std::uint64_t bits) { hash_ = mix(hash_ ^ bits); }

  /// Pops it.
  void addTop() {
    const int type = lua_type(lua_, -1);
    add(type);
    isTooMuch_ = isTooMuch_ || ++values_ > mostValues || seen_.size() > mostObjects ||
                 lua_checkstack(lua_, 4) == 0;
    if (type == LUA_TBOOLEAN) add(lua_toboolean(lua_, -1));
    if (type == LUA_TNUMBER) add(std::bit_cast<std::uint64_t>(lua_tonumber(lua_, -1)));
    if (type == LUA_TSTRING) add(std::hash<std::string_view>{}(textAt(lua_, -1)));
    if (!isTooMuch_ &&
        (type == LUA_TTABLE || (type == LUA_TFUNCTION && lua_iscfunction(lua_, -1) == 0)))
      addObject();
    lua_pop(lua_, 1);
  }

  void addObject() {
    const void* object = lua_topointer(lua_, -1);
    if (std::ranges::contains(seen_, object)) return;
    seen_.push_back(object);
    if (lua_isfunction(lua_, -1)) {
      for (int i = 1; lua_getupvalue(lua_, -1, i) != nullptr; ++i) addTop();
      return;
    }
    for (lua_pushnil(lua_); lua_next(lua_, -2) != 0;) {
      addTop();
      lua_pushvalue(lua_, -1);
      addTop();
      if (isTooMuch_) return lua_pop(lua_, 1);
    }
  }

  lua_State* lua_;
  std::vector<const void*> seen_;
  std::uint64_t hash_ = 0;
  std::size_t values_ = 0;
  bool isTooMuch_ = false;
};

}  // namespace

std::optional<std::uint64_t> positionOf(lua_State* thread) {
  return Hasher{thread}.ofThread();
}

}  // namespace locklab::lua
