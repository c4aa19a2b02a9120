#pragma once

#include <string>

#include "core/run/audience.h"

namespace locklab {

/// Ends a job that the user has interrupted.
struct Interrupted {};

/// Shows how far a long job is, if standard error is a terminal, and wipes that when it goes.
class ProgressLine {
 public:
  explicit ProgressLine(std::string doing);
  ~ProgressLine();

  /// Throws Interrupted after Ctrl-C.
  void show(double share);
  void show(const std::string& detail);

 private:
  std::string doing_;
  std::string shown_;
  bool isSeen_;
};

/// The audience of a run with no window, which Ctrl-C stops.
class Terminal : public Audience {
 public:
  void begin(const RunHeader& /*header*/) override {}
  /// Once the run has taken a while, shows how far it is.
  void show(std::span<const Event> events, Time now) override;
  bool readsTexts() const override { return false; }
  bool wantsStop() override;

 private:
  std::optional<ProgressLine> line_;
  std::int64_t requests_ = 0;
  std::chrono::steady_clock::time_point shownAt_ = std::chrono::steady_clock::now();
};

}  // namespace locklab
