#include "ui/lesson/outline.h"

#include <ranges>

#include "core/history/steps.h"

namespace locklab::ui {

std::vector<Stop> outlineOf(const Lesson& lesson) {
  std::vector<Stop> stops{{SlideKind::Question}};
  const std::size_t flawed = std::ranges::count(lesson.parts, false, &LessonPart::isFix);
  for (std::size_t part = 0; part < lesson.parts.size(); ++part) {
    if (!lesson.parts[part].diff.empty()) stops.push_back({SlideKind::Diff, part});
    stops.push_back({SlideKind::Run, part});
    if (part + 1 == flawed) stops.push_back({SlideKind::Answer});
  }
  if (lesson.parts.size() > 1) stops.push_back({SlideKind::SideBySide});
  return stops;
}

std::vector<Time> stopsIn(const History& history) {
  constexpr std::size_t mostStops = 16;
  std::vector<Time> beats = beatsOf(history);
  beats.insert(beats.begin(), Time{});
  if (beats.size() <= mostStops + 1) return beats;
  std::vector<Time> stops{std::from_range, beats | std::views::stride(beats.size() / 4 + 1)};
  if (stops.back() != beats.back()) stops.push_back(beats.back());
  return stops;
}

}  // namespace locklab::ui
