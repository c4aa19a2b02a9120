#include "core/scenario/duration.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

#include "core/scenario/words.h"

namespace locklab {
namespace {

struct Unit {
  std::string_view name;
  Duration length;
};

constexpr std::array<Unit, 4> units{{{"min", 1min}, {"s", 1s}, {"ms", 1ms}, {"us", 1us}}};

}  // namespace

std::optional<Duration> parseDuration(std::string_view text) {
  text = trimmed(text);
  double number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || !std::isfinite(number) || number < 0) return {};

  const std::string unitName = folded({rest, text.end()});
  for (const Unit& unit : units) {
    const double nanoseconds = number * static_cast<double>(unit.length.count());
    if (unitName == unit.name && nanoseconds <= static_cast<double>(longestDuration.count())) {
      return Duration{std::llround(nanoseconds)};
    }
  }
  return {};
}

std::optional<DurationRange> parseDurationRange(std::string_view text) {
  const std::size_t dots = text.find("..");
  const auto low = parseDuration(text.substr(0, dots));
  const auto high = dots == std::string_view::npos ? low : parseDuration(text.substr(dots + 2));
  if (!low || !high || *high < *low) return {};
  return DurationRange{*low, *high};
}

std::string toText(Duration duration) {
  if (duration == 0s) return "0ms";
  if (duration > 1min && duration % 1min == 0s) return fmt::format("{}min", duration / 1min);
  const Unit& unit = units[duration >= 1s ? 1 : duration >= 1ms ? 2 : 3];
  return fmt::format("{}{}", std::chrono::duration<double, std::nano>(duration) / unit.length,
                     unit.name);
}

std::string toText(DurationRange range) {
  return range.low == range.high ? toText(range.low)
                                 : toText(range.low) + ".." + toText(range.high);
}

}  // namespace locklab
