#pragma once

#include "core/lesson/puzzle.h"

namespace locklab::ui {

/// In the order of their files' names.
const std::vector<Puzzle>& builtInPuzzles();

}  // namespace locklab::ui
