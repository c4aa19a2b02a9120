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

/// The bounds of a search that tries every order.
struct AllOrders {
  static constexpr std::int32_t mostOfFaults = 8;

  std::int32_t mostFaults = 1;
  /// By the search's own estimate, so that the same search stops at the same state everywhere.
  std::size_t mostBytes = std::size_t{3'000} << 20;
  /// Moves that every order begins with.
  std::vector<Move> opening{};
  /// At the memory cap, it begins again with one worker fewer, down to two.
  bool mayDropWorkers = false;
  bool shrinks = true;
  bool reportsStalls = true;
  /// By default, one for each core.
  std::optional<unsigned> threads{};
  /// Symmetry, a job as one move, and forgetting what can no longer matter. None changes a
  /// verdict.
  bool reduces = true;
};

/// A hunt for a violation, by varying a scenario. It knows of a recipe only its steps.
struct Search {
  static constexpr std::int64_t mostRuns = 1'000'000'000;

  Scenario scenario;
  /// Any, if none is named.
  std::optional<Property> find{};
  std::vector<FaultKind> faults{};
  std::int64_t runs = 10'000;
  /// Instead of those runs.
  std::optional<AllOrders> all{};
  /// Before them: all orders of as small a part as can be tried at once.
  bool triesOrdersFirst = false;

  /// The first property that is sought and violated.
  std::optional<Property> violatedIn(const Verdicts& verdicts) const;
};

/// How far a search of all orders got.
struct Coverage {
  /// What left some orders untried.
  enum class Cap : std::uint8_t { None, Found, Memory, Length, Undecided };

  std::int64_t states = 0;
  Cap cap = Cap::None;
  std::int32_t mostPolls = 0;
  Message bounds{};
};

struct Exploration {
  struct Bug {
    /// A wait that only a TTL ended, though nobody had died. The run's verdicts do not show that.
    bool isAStall() const { return verdictOn(violated, report.verdicts()) != Verdict::Violated; }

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
  std::optional<Coverage> coverage{};
  bool hasSampled = false;
};

/// Carries a search out. Its second argument takes the share that is done, and cancels by throwing.
using Searcher = std::function<Exploration(const Search&, const std::function<void(double)>&)>;

/// Throws InputError if what is sought does not exist for the recipe.
void checkSought(const Search& search);
std::string titleOf(const Exploration::Bug& bug);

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
