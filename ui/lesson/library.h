#pragma once

#include <QStringList>

#include "core/lesson/lesson.h"

namespace locklab::ui {

/// The built-in lessons, then those in the user's folder, each in the order of their files' names.
struct Library {
  /// Needs no application object.
  static Library read();
  static QString userFolder();

  /// Null if there is none of that name.
  const Lesson* find(std::string_view name) const;

  std::vector<Lesson> lessons;
  /// One for each file that could not be used.
  QStringList problems;
};

}  // namespace locklab::ui
