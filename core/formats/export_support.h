#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "core/formats/export.h"

namespace locklab {

/// The part of an interval that a history covers.
struct Excerpt {
  Excerpt(const History& history, Interval interval)
      : from(std::max(interval.from, Time{})),
        to(std::min(interval.to, history.end())),
        first(history.countUntil(from - 1ns)),
        end(empty() ? 0 : history.countUntil(to)) {}

  bool empty() const { return from > to; }

  Time from;
  Time to;
  /// The indices of its events.
  std::size_t first;
  std::size_t end;
};

/// Reports a loop's steps as the stretch of the whole work from `low` to `high`.
class Stage {
 public:
  Stage(const Progress& progress, std::size_t steps, double low = 0, double high = 1)
      : progress_(progress), steps_(static_cast<double>(steps)), low_(low), high_(high) {}

  void reach(std::size_t step) {
    if (calls_++ % reportEvery != 0 || !progress_) return;
    progress_(low_ + (high_ - low_) * static_cast<double>(step) / std::max(steps_, 1.0));
  }
  void finish() const {
    if (progress_) progress_(high_);
  }

 private:
  static constexpr std::size_t reportEvery = 4096;

  const Progress& progress_;
  double steps_;
  double low_;
  double high_;
  std::size_t calls_ = 0;
};

/// Formats into a buffer, since a stream is slow to take small pieces.
class TextOutput {
 public:
  explicit TextOutput(std::ostream& out) : out_(out) {}

  template <class... Arguments>
  void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(fmt::appender(buffer_), format, std::forward<Arguments>(arguments)...);
    if (buffer_.size() >= flushAt) flush();
  }

  void flush() {
    out_.write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
    buffer_.clear();
  }

 private:
  static constexpr std::size_t flushAt = 1 << 16;

  std::ostream& out_;
  fmt::memory_buffer buffer_;
};

}  // namespace locklab
