#pragma once

#include <functional>

#include "core/protocol/reply.h"
#include "core/scenario/words.h"

namespace locklab::sim {

/// Carries out EVAL on Lua 5.1, as Redis does. `redis.call` is `call`. A script can set no global,
/// so nothing of it outlasts it in the thread's interpreter but its compiled form.
RedisAnswer evaluate(Words command, const std::function<RedisAnswer(Words)>& call);

}  // namespace locklab::sim
