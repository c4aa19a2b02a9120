#pragma once

#include "core/protocol/reply.h"

/// The log shows a script by its first line, so each begins with its name.
namespace locklab {

inline constexpr auto deleteIfMine = R"lua(--deleteIfMine
  if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end
  return 0)lua";

/// A script that refuses gives what is left of the lock's TTL as a negative number, or 0 if it has
/// none. This adds a millisecond for it to run out in.
inline Duration untilExpiry(const Reply& refusal) {
  return refusal.number() < 0 ? 1ms * (1 - refusal.number()) : 0ms;
}

}  // namespace locklab
