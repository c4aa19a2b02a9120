#pragma once

#include "core/scenario/duration.h"

namespace locklab {

/// SplitMix64's finaliser. The standard distributions differ between libraries.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

constexpr Duration draw(DurationRange range, std::uint64_t seed) {
  return range.low + Duration{mix(seed) % ((range.high - range.low).count() + 1)};
}

}  // namespace locklab
