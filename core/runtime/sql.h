#pragma once

#include <fmt/core.h>

#include <string>

#include "core/protocol/command.h"

/// Statements hold only numbers, and names and ids that the lab made itself.
namespace locklab {

template <class... Part>
SqlStatement statement(std::string_view pattern, const Part&... parts) {
  return {pool::String{fmt::format(fmt::runtime(pattern), parts...)}};
}

/// When a row with this TTL expires, by the server's clock; NULL for none.
inline std::string expiryIn(Duration ttl) {
  return ttl > 0s
             ? fmt::format("UTC_TIMESTAMP(6) + INTERVAL {}000 MICROSECOND", toMilliseconds(ttl))
             : "NULL";
}

/// Of a row in a table of locks.
inline constexpr std::string_view unexpired = "(expires IS NULL OR expires > UTC_TIMESTAMP(6))";

}  // namespace locklab
