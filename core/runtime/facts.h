#pragma once

#include <functional>

#include "core/runtime/port.h"

namespace locklab {

/// Tells what an answer shows to be true on the server, in the same terms for every recipe.
void forEachFact(const Call& call, const Reply& reply,
                 const std::function<void(const Event&)>& tell);

/// The Answered event for a Called one.
Event answerTo(Event called, const Reply& reply);

}  // namespace locklab
