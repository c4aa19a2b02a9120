#pragma once

#include <functional>

#include "core/analysis/report.h"
#include "core/study/search.h"

namespace locklab {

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

/// Simulates the search's candidates on all cores. What it finds does not depend on their number.
/// `onProgress` is called on this thread with the share that is done, and cancels by throwing.
/// Throws InputError.
Exploration explore(const Search& search, const std::function<void(double)>& onProgress);

}  // namespace locklab
