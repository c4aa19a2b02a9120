#pragma once

#include "backends/resp/resp.h"

namespace locklab::sim {

/// Carries out EVAL SCRIPT 1 KEY ARGUMENT… on Lua 5.1, as Redis does. `redis.call` is `call`.
/// A script is compiled once a thread and known by its address, so it must be a constant.
RedisAnswer evaluate(Words command, const std::function<RedisAnswer(Words)>& call);

}  // namespace locklab::sim
