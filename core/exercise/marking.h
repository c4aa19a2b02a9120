#pragma once

#include "core/exercise/exercise.h"
#include "core/study/overseer.h"
#include "core/study/search.h"

namespace locklab {

struct Marking {
  /// What gave the mark: of a failure the one that found it, and of a pass its weakest search.
  enum class Basis : std::uint8_t { Runs, Sample, AllOrders };

  /// A sentence on the basis; empty if there was no search.
  Message method() const;

  bool hasPassed = false;
  /// Of a failure: the goal that was missed, if the answer got that far, and what happened.
  LessonText goal{};
  Message reason{};
  /// A run that shows it.
  std::optional<Scenario> scenario{};
  Basis basis = Basis::Runs;
};

constexpr std::string_view nameOf(Marking::Basis basis) {
  return std::array{"runs", "sample", "all-orders"}.at(std::to_underlying(basis));
}

/// `answer` is the text of a script or a scenario, and `file` names it in errors, which are
/// failures. `simulate` must give the same run each time. `onProgress` takes the share that is
/// done, and cancels by throwing.
Marking markAnswer(const Exercise& exercise, std::string_view answer, const std::string& file,
                   const Player& simulate, const Searcher& search,
                   const std::function<void(double)>& onProgress);

}  // namespace locklab
