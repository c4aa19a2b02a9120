#include "core/study/figures.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text/phrases.h"

namespace locklab {
namespace {

constexpr double leastRatio = 1.25;

double fewestGrants(const Sample& sample) {
  return static_cast<double>(
      std::ranges::min(sample.report.workers, {}, &WorkerReport::grants).grants);
}

double longestWait(const Sample& sample) {
  return toSeconds(
      std::ranges::max(sample.report.workers, {}, &WorkerReport::longestWait).longestWait);
}

double medianWait(const Sample& sample) {
  std::vector<double> waits;
  waits.reserve(sample.grants.size());
  for (const Grant& grant : sample.grants) waits.push_back(toSeconds(grant.wait));
  return waits.empty() ? 0 : Spread::of(std::move(waits)).median;
}

template <double Report::* Member>
double reported(const Sample& sample) {
  return sample.report.*Member;
}

}  // namespace

Spread Spread::of(std::vector<double> values) {
  std::ranges::sort(values);
  return {(values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2, values.front(),
          values.back()};
}

std::span<const Figure> figures() {
  using enum Figure::Unit;
  // clang-format off
  static constexpr std::array<Figure, 7> all{{
      {"overtaken_share", phrase::overtakenName, phrase::overtakenDiffers, Share, 0.05, true, reported<&Report::overtakenShare>},
      {"wakeups_per_release", phrase::wakeUpsName, phrase::wakeUpsDiffer, Number, 0.5, true, reported<&Report::wakeUpsPerRelease>},
      {"fewest_grants", phrase::fewestGrantsName, phrase::fewestGrantsDiffer, Count, 2, true, fewestGrants},
      {"longest_wait_s", phrase::longestWaitName, phrase::longestWaitDiffers, Seconds, 0.005, true, longestWait},
      {"commands_per_request", phrase::commandsName, phrase::commandsDiffer, Number, 1, false, reported<&Report::commandsPerRequest>},
      {"median_wait_s", phrase::medianWaitName, phrase::medianWaitDiffers, Seconds, 0.005, true, medianWait},
      {"requests_per_s", phrase::speedName, phrase::speedDiffers, Number, 0, false, reported<&Report::requestsPerSecond>},
  }};
  // clang-format on
  return all;
}

std::string Figure::text(double value) const {
  switch (unit) {
    case Unit::Share: return fmt::format("{:.0f}%", 100 * value);
    case Unit::Count: return fmt::format("{}", value);
    case Unit::Seconds:
      return roughText(std::chrono::round<Duration>(std::chrono::duration<double>{value}));
    case Unit::Number: break;
  }
  return fmt::format("{:.{}f}", value, value < 100 ? 1 : 0);
}

std::string Figure::text(const Spread& spread) const {
  if (text(spread.lowest) == text(spread.highest)) return text(spread.median);
  return fmt::format("{} ({}–{})", text(spread.median), text(spread.lowest), text(spread.highest));
}

bool Figure::setsApart(const Spread& higher, const Spread& lower) const {
  // Two ranges of a few rounds can miss each other by chance, so the medians must also be
  // further apart than either range is wide.
  const double widest = std::max(higher.highest - higher.lowest, lower.highest - lower.lowest);
  const double apart = higher.median - lower.median;
  return higher.lowest > lower.highest && apart > widest && apart >= leastDifference &&
         higher.median >= leastRatio * lower.median;
}

}  // namespace locklab
