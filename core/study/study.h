#pragma once

#include "core/scenario/scenario.h"

namespace locklab {

/// One setting, at each of several values.
struct Sweep {
  std::string key;
  std::vector<std::string> values;
};

/// Reads "KEY=A,B,…". Throws InputError.
Sweep parseSweep(std::string_view text);

/// Several recipes on the same workload, seed and faults.
struct Study {
  static constexpr int mostRounds = 100;
  static constexpr std::size_t mostPoints = 50;

  Scenario scenario;
  std::vector<std::string> recipes;
  int rounds = 1;
  std::optional<Sweep> sweep{};

  std::size_t points() const { return sweep ? sweep->values.size() : 1; }
};

/// One run of a study. `point` indexes the sweep's values.
struct Trial {
  Scenario scenario;
  std::size_t point = 0;
  std::size_t recipe = 0;
  int round = 0;
  /// Its result is thrown away.
  bool warmUp = false;
};

/// The runs of a study in the order in which to make them, all validated. Throws InputError.
///
/// Recipes take turns within each round, so that a drift of the machine hits all alike.
std::vector<Trial> planTrials(const Study& study);

}  // namespace locklab
