#pragma once

#include "core/analysis/report.h"
#include "core/scenario/scenario.h"

namespace locklab {

enum class Property : std::uint8_t { Exclusion, Stock, Progress };
inline constexpr std::array<std::string_view, 3> propertyNames{"exclusion", "stock", "progress"};

constexpr std::string_view nameOf(Property property) {
  return propertyNames[static_cast<std::size_t>(property)];
}

constexpr Verdict verdictOn(Property property, const Verdicts& verdicts) {
  return std::array{verdicts.exclusion, verdicts.stock,
                    verdicts.progress}[static_cast<std::size_t>(property)];
}

/// A hunt for a violation, by varying a scenario. It knows of a recipe only its steps.
struct Search {
  static constexpr std::int64_t mostRuns = 1'000'000'000;

  Scenario scenario;
  /// Any, if none is named.
  std::optional<Property> find{};
  std::vector<FaultKind> faults{};
  std::int64_t runs = 10'000;

  /// The first property that is sought and violated.
  std::optional<Property> violatedIn(const Verdicts& verdicts) const;
};

struct Exploration {
  struct Bug {
    Property violated;
    /// Shrunk.
    Scenario scenario;
    Report report;
    /// It survives shifts of timing such as live servers bring.
    bool hasMargins;
  };

  std::optional<Bug> bug;
  std::int64_t runs = 0;
  /// Sent in all runs, those of shrinking too.
  std::int64_t commands = 0;
  Duration wall{};
};

/// These throw InputError.
Property parseProperty(std::string_view name);
std::vector<FaultKind> parseFaults(std::string_view names);

/// Makes a search's scenarios. All times are on a coarse grid and all faults are at steps, so
/// that most outcomes do not hang on a race that live servers would decide otherwise.
class Candidates {
 public:
  /// Throws InputError.
  explicit Candidates(const Search& search);

  /// Depends only on the search and the index. Early ones are small.
  Scenario at(std::int64_t index) const;
  /// The scenario as a busy machine might play it.
  Scenario shaken(Scenario scenario, std::uint64_t round) const;

 private:
  class Dice;
  bool isSet(std::string_view key) const { return given_.contains(key); }
  void varyWorkers(Scenario& scenario, Dice& dice) const;
  Fault drawFault(const Scenario& scenario, Dice& dice) const;

  Origins given_;
  Scenario base_;
  Duration lease_{};
  /// The grid. What the search adds to a hold, pauses aside, is under half of the lease.
  Duration unit_{};
  std::int32_t fewestWorkers_ = 1;
  bool variesModes_ = false;
  /// Each allowed fault at each step where it applies.
  std::vector<Fault> faults_;
};

}  // namespace locklab
