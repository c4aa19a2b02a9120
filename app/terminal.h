#pragma once

#include <string>

#include "core/run/audience.h"

namespace locklab {

/// Ends a job that the user has interrupted.
struct Interrupted {};

/// Shows how far a long job is, if standard error is a terminal, and wipes that when it goes.
class ProgressLine {
 public:
  explicit ProgressLine(std::string doing) : doing_(std::move(doing)) {}
  ~ProgressLine();

  /// Throws Interrupted after Ctrl-C.
  void show(double share);

 private:
  std::string doing_;
  int shown_ = -1;
};

/// The audience of a run with no window, which Ctrl-C stops.
class Terminal : public Audience {
 public:
  void begin(const RunHeader& /*header*/) override {}
  void show(std::span<const Event> /*events*/, Time /*now*/) override {}
  bool wantsStop() override;
};

}  // namespace locklab
