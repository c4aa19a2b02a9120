#pragma once

#include <QStringList>

#include "core/exercise/exercise.h"

namespace locklab::ui {

/// The built-in exercises, then those in the user's folder, each in the order of their files'
/// names.
struct Exercises {
  /// Needs no application object.
  static Exercises read();
  static QString userFolder();

  std::vector<Exercise> all;
  /// One for each file that could not be used.
  QStringList problems;
};

}  // namespace locklab::ui
