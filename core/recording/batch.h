#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/history/bytes.h"
#include "core/history/event.h"

namespace locklab::recording {

inline constexpr std::size_t mostEventsInBlock = 8192;

/// What each block after the first holds.
struct Batch {
  std::vector<Event> events;
  /// The history is whole up to this time.
  Time until{};
  /// Only the last block has it.
  std::optional<Duration> wall;
  /// Those that no earlier block had, each as by `putText`.
  std::string texts;
};

std::string encodeBatch(const Batch& batch);
/// Reads what the blocks of every version begin with, and makes room for the events.
void decodeCounts(ByteReader& bytes, Batch& batch);
/// Replaces `batch`, whose events are yet to be checked. Throws Damage.
void decodeBatch(std::string_view content, Batch& batch);

}  // namespace locklab::recording
