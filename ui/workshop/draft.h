#pragma once

#include <QString>

#include "core/exercise/exercise.h"

namespace locklab::ui {

/// What is in the editor: a script, or the scenario that answers an exercise.
struct Draft {
  bool isUnsaved() const { return text != savedText; }
  bool isAScript() const { return !exercise || exercise->wantsAScript(); }

  /// Names it in errors, such as "my_lock.lua". Empty until the editor has been used.
  QString name;
  QString text{};
  /// As it was opened or last saved.
  QString savedText = text;
  /// Empty until it has a file.
  QString path{};
  std::optional<Exercise> exercise{};
  std::size_t hintsShown = 0;
};

}  // namespace locklab::ui
