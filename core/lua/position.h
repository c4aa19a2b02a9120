#pragma once

#include <lua.hpp>

#include <cstdint>
#include <optional>

namespace locklab::lua {

/// A hash of where a suspended thread stands and of all that it can reach, so that equal hashes
/// mean that it has come full circle. Nothing if that is too much to go through.
std::optional<std::uint64_t> positionOf(lua_State* thread);

}  // namespace locklab::lua
