#include "core/study/comparison.h"

#include <algorithm>

namespace locklab {
namespace {

template <class Measure>
Spread spreadOf(const std::vector<Sample>& samples, Measure measure) {
  std::vector<double> values(samples.size());
  std::ranges::transform(samples, values.begin(), measure);
  return Spread::of(std::move(values));
}

}  // namespace

void Comparison::add(const Trial& trial, Sample sample) {
  if (!trial.warmUp)
    samples_[trial.point * study_.recipes.size() + trial.recipe].push_back(std::move(sample));
}

Spread Comparison::spread(std::size_t point, std::size_t recipe, const Figure& figure) const {
  return spreadOf(samples(point, recipe), figure.of);
}

Spread Comparison::grantsOf(std::size_t point, std::size_t recipe, WorkerId worker) const {
  return spreadOf(samples(point, recipe), [&](const Sample& sample) {
    return static_cast<double>(sample.report.workers[indexOf(worker)].grants);
  });
}

std::int64_t Comparison::count(std::size_t point, std::size_t recipe, Verdict Verdicts::* check,
                               Verdict verdict) const {
  return std::ranges::count(samples(point, recipe), verdict,
                            [&](const Sample& sample) { return sample.report.verdicts().*check; });
}

bool Comparison::any(Verdict verdict) const {
  const auto hasIt = [&](const Sample& sample) { return sample.report.verdicts().any(verdict); };
  return std::ranges::any_of(
      samples_, [&](const auto& rounds) { return std::ranges::any_of(rounds, hasIt); });
}

}  // namespace locklab
