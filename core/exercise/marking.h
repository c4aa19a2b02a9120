#pragma once

#include "core/exercise/exercise.h"
#include "core/study/overseer.h"

namespace locklab {

struct Marking {
  bool hasPassed = false;
  /// Of a failure: the goal that was missed, if the answer got that far, and what happened.
  LessonText goal{};
  Message reason{};
  /// A run that shows it.
  std::optional<Scenario> scenario{};
};

/// `answer` is the text of a script or a scenario, and `file` names it in errors, which are
/// failures. `simulate` must give the same run each time. `onProgress` takes the share that is
/// done, and cancels by throwing.
Marking markAnswer(const Exercise& exercise, std::string_view answer, const std::string& file,
                   const Player& simulate, const std::function<void(double)>& onProgress);

}  // namespace locklab
