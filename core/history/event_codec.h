#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/history/event.h"

/// Events as a few bytes each, for a history in memory and for recordings.
namespace locklab {

/// Leaves room to add any lease or lag to a time.
inline constexpr Time latestTime = std::chrono::years{10};

void encodeEvents(std::span<const Event> events, std::string& bytes);
/// Fills all of `events`, whose enumerators are yet to be checked. Throws Damage.
void decodeEvents(std::string_view bytes, std::span<Event> events);

}  // namespace locklab
