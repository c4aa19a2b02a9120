#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace locklab {

using namespace std::chrono_literals;

using Duration = std::chrono::nanoseconds;
/// A moment, counted from the run's time 0.
using Time = std::chrono::nanoseconds;

inline constexpr Duration longestDuration = 24h;

/// A duration drawn evenly from `low` to `high`.
struct DurationRange {
  Duration low{};
  Duration high{};
  bool operator==(const DurationRange&) const = default;
};

/// Reads a number and a unit, such as "1.5s" or "500 MS", up to `longestDuration`.
std::optional<Duration> parseDuration(std::string_view text);
/// Reads one duration, or two as in "5ms..20ms".
std::optional<DurationRange> parseDurationRange(std::string_view text);

/// The exact text that `parseDuration` reads back.
std::string toText(Duration duration);
std::string toText(DurationRange range);

constexpr double toSeconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

/// Rounds up, so that a lease is never shortened to nothing.
constexpr std::int32_t toMilliseconds(Duration duration) {
  return static_cast<std::int32_t>(std::chrono::ceil<std::chrono::milliseconds>(duration).count());
}

}  // namespace locklab
