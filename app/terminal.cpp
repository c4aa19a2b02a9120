#include "app/terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "backends/system/interrupts.h"

namespace locklab {

ProgressLine::ProgressLine(std::string doing)
    : doing_(std::move(doing)), isSeen_(isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() {
  if (!shown_.empty()) std::fputs("\r\033[K", stderr);
}

void ProgressLine::show(double share) {
  if (wasInterrupted()) throw Interrupted{};
  show(fmt::format("{}%", static_cast<int>(100 * share)));
}

void ProgressLine::show(const std::string& detail) {
  if (isSeen_ && std::exchange(shown_, detail) != detail)
    fmt::print(stderr, "\r{} {}\033[K", doing_, detail);
}

void Terminal::show(std::span<const Event> events, Time now) {
  requests_ += std::ranges::count(events, Kind::RequestEnded, &Event::kind);
  if (!events.empty() && events.back().kind == Kind::RunEnded) return line_.reset();
  const auto wall = std::chrono::steady_clock::now();
  if (wall - shownAt_ < (line_ ? 100ms : 700ms)) return;
  shownAt_ = wall;
  if (!line_) line_.emplace("Running:");
  line_->show(fmt::format("{:.1f} s, {} requests done. Ctrl-C stops.", toSeconds(now), requests_));
}

bool Terminal::wantsStop() {
  return wasInterrupted();
}

}  // namespace locklab
