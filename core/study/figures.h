#pragma once

#include <span>

#include "core/analysis/report.h"

namespace locklab {

/// What a study keeps of one run.
struct Sample {
  Report report;
  std::vector<Grant> grants;
};

/// A figure over the rounds of a study.
struct Spread {
  double median = 0;
  double lowest = 0;
  double highest = 0;

  /// There must be at least one value.
  static Spread of(std::vector<double> values);
};

/// One number by which recipes are compared.
struct Figure {
  enum class Id : std::uint8_t {
    Overtaken,
    WakeUps,
    FewestGrants,
    LongestWait,
    Commands,
    MedianWait,
    Speed
  };
  enum class Unit : std::uint8_t { Share, Number, Count, Seconds };

  /// Its column in a CSV file.
  std::string_view key;
  Phrase name;
  /// Takes the higher recipe and its value, then the lower and its value.
  Phrase difference;
  Unit unit;
  /// A smaller difference than this is not worth a sentence.
  double leastDifference;
  bool needsLock;
  double (*of)(const Sample&);

  std::string text(double value) const;
  /// "8.1 (7.9–8.4)", or just the median if all rounds read the same.
  std::string text(const Spread& spread) const;
  /// Whether `higher` is above `lower` beyond both spreads, and by enough to matter.
  bool setsApart(const Spread& higher, const Spread& lower) const;
};

/// In the order of `Figure::Id`, which is that of their interest.
std::span<const Figure> figures();
inline const Figure& figure(Figure::Id id) {
  return figures()[static_cast<std::size_t>(id)];
}

}  // namespace locklab
