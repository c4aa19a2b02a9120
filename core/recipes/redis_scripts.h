#pragma once

#include "core/recipes/recipes.h"

namespace locklab {

inline constexpr Script deleteIfMine{R"lua(
  if redis.call('GET', KEYS[1]) == ARGV[1] then
    redis.call('DEL', KEYS[1])
    return {'removed', ARGV[1], 0, 0}
  end)lua"};

/// What is left of the TTL that a script reported, and a millisecond for it to run out in.
inline Ttl untilExpiry(const Reply& reply) {
  return reply.value > 0 ? Ttl{1ms * (reply.value + 1)} : std::nullopt;
}

}  // namespace locklab
