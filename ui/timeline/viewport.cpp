#include "ui/timeline/viewport.h"

#include <algorithm>

namespace locklab::ui {
namespace {

constexpr Duration shortestSpan = 10us;
/// How far across the view a moving playhead goes, leaving room for the lease ahead of it.
constexpr double playheadStop = 0.82;

Duration scaled(Duration duration, double factor) {
  return std::chrono::duration_cast<Duration>(duration * factor);
}

}  // namespace

Viewport::Viewport(Playhead& playhead) : playhead_(playhead) {
  connect(&playhead, &Playhead::moved, this, &Viewport::trackPlayhead);
}

void Viewport::frame(const Scenario& scenario) {
  touched_ = false;
  // A handful of holds are wide enough for their labels; a crowd needs a longer look.
  const int holds = scenario.workerCount <= 12 ? 7 : 40;
  const auto requests = scenario.duration ? unlimitedRequests : scenario.requests.value_or(1);
  const std::int64_t inAll = std::int64_t{scenario.workerCount} * requests;
  set({Time{}, std::clamp<Duration>(std::min<std::int64_t>(holds, inAll + 1) * scenario.work.high,
                                    2s, 1min)});
}

void Viewport::fitAll(double margin) {
  touched_ = true;
  set({Time{}, std::max(shortestSpan, scaled(playhead_.end(), 1 + margin))});
}

void Viewport::fitIfUntouched(bool evenIfLong) {
  if (!touched_ && playhead_.end() > 0s && (evenIfLong || playhead_.end() < span_.length)) fitAll();
}

void Viewport::zoom(double factor, Time anchor) {
  touched_ = true;
  const Duration longest =
      std::max<Duration>(2 * playhead_.end(), playhead_.isLive() ? 1min : span_.length);
  const Duration length =
      std::clamp(scaled(span_.length, factor), shortestSpan, std::max(longest, shortestSpan));
  if (playhead_.isFollowing()) anchor = playhead_.time();
  set({anchor - scaled(anchor - span_.begin, toSeconds(length) / toSeconds(span_.length)), length});
}

void Viewport::panTo(Time begin) {
  touched_ = true;
  set({begin, span_.length});
}

void Viewport::set(TimeSpan span) {
  span.begin = std::clamp(span.begin, Time{}, std::max(Time{}, playhead_.end() - span.length / 2));
  if (std::exchange(span_, span) != span) emit changed();
}

void Viewport::trackPlayhead() {
  const Time time = playhead_.time();
  const Duration lead = scaled(span_.length, playheadStop);
  const bool moreToCome = playhead_.isLive() || span_.end() < playhead_.end();
  if (playhead_.isMoving() && moreToCome && time > span_.begin + lead) {
    set({time - lead, span_.length});
  } else if (time < span_.begin || time > span_.end()) {
    set({time - span_.length / 2, span_.length});
  }
}

}  // namespace locklab::ui
