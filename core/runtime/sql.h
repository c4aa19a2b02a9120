#pragma once

#include <fmt/format.h>

#include <string>

#include "core/protocol/command.h"

/// Statements hold only numbers, and names and ids that the lab made itself.
namespace locklab {

template <class... Part>
SqlStatement statement(std::string_view pattern, const Part&... parts) {
  fmt::memory_buffer text;
  fmt::format_to(fmt::appender{text}, fmt::runtime(pattern), parts...);
  return {{text.data(), text.size()}};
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
