#pragma once

#include "core/lesson/lesson.h"
#include "core/study/search.h"

namespace locklab {

/// A lock to be broken by choosing its workers' moves.
struct Puzzle {
  LessonText title;
  LessonText task;
  /// What is said once it is solved.
  LessonText moral;
  /// The scenario, the faults that may be spent, and what must be violated.
  Search search;
};

/// `path` names it in errors. Throws InputError.
Puzzle parsePuzzle(std::string_view toml, const std::string& path);

}  // namespace locklab
