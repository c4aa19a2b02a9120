#pragma once

#include "core/lesson/lesson.h"

namespace locklab {

/// Whether a TOML file is a lesson rather than a scenario. Throws InputError.
bool isLessonFile(const std::string& path);

/// Reads a lesson and validates its scenarios. `path` gives its name, and names it in errors.
/// Throws InputError.
Lesson parseLesson(std::string_view toml, const std::string& path);
Lesson readLessonFile(const std::string& path);

}  // namespace locklab
