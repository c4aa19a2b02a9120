#pragma once

#include "core/lesson/lesson.h"

namespace locklab {

/// A task for a student, and what marks the answer. `docs/exercises.md` has the file's format.
struct Exercise {
  /// One thing that an answer must achieve.
  struct Check {
    LessonText goal;
    /// What a script is run in. An answer that is a scenario is run as it is.
    Scenario scenario;
    std::vector<Claim> claims;
    /// Above 0, so many variations of the scenario are tried, with these faults.
    std::int64_t runs = 0;
    std::vector<FaultKind> faults;
  };

  bool wantsAScript() const { return server.has_value(); }
  std::string_view ending() const { return wantsAScript() ? "lua" : "toml"; }

  /// The file's name, less its ending and any leading number.
  std::string name;
  LessonText title;
  LessonText task;
  std::vector<LessonText> hints;
  std::string starter;
  /// The one that a script must use.
  std::optional<Server> server;
  /// Of a scenario: the keys that may differ from the starter's, and the faults that it may have.
  std::vector<std::string> freeKeys;
  std::vector<FaultKind> freeFaults;
  std::vector<Check> checks;
};

/// `path` gives its name, and names it in errors. These throw InputError.
Exercise parseExercise(std::string_view toml, const std::string& path);
Exercise readExerciseFile(const std::string& path);
bool isExerciseFile(const std::string& path);

}  // namespace locklab
