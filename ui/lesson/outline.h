#pragma once

#include "core/history/history.h"
#include "core/lesson/lesson.h"

/// The order in which a lesson is given, in the window and in its exports alike.
namespace locklab::ui {

enum class SlideKind : std::uint8_t { Question, Run, Answer, Diff, SideBySide };

struct Stop {
  SlideKind slide;
  /// Of a Run or a Diff.
  std::size_t part = 0;
};

std::vector<Stop> outlineOf(const Lesson& lesson);
/// The moments at which a click stops in a run: time 0, then at most 16. A long run is shown in a
/// few long moves.
std::vector<Time> stopsIn(const History& history);

}  // namespace locklab::ui
