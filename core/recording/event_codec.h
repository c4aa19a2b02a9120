#pragma once

#include <optional>
#include <vector>

#include "core/history/event.h"

namespace locklab::recording {

inline constexpr std::size_t mostEventsInBlock = 8192;
/// Leaves room to add any lease or lag to a time.
inline constexpr Time latestTime = std::chrono::years{10};

/// What each block after the first holds.
struct Batch {
  std::vector<Event> events;
  /// The history is whole up to this time.
  Time until{};
  /// Only the last block has it.
  std::optional<Duration> wall;
};

std::string encodeBatch(const Batch& batch);
/// Replaces `batch`, whose events are yet to be checked. Throws Damage.
void decodeBatch(std::string_view content, Batch& batch);

}  // namespace locklab::recording
