#pragma once

#include <lua.hpp>

namespace locklab::lua {

/// Opens what a Sandbox has of the standard library. No hook can stop a function of that, so those
/// that could run for long first look at their arguments.
void openLibrary(lua_State* lua);

}  // namespace locklab::lua
