#pragma once

#include <lua.hpp>

namespace locklab::script {

/// Gives an Interpreter's Lua `redis`, `zk`, `wait` and the rest.
void addFunctions(lua_State* lua);

}  // namespace locklab::script
