#pragma once

#include <exception>
#include <functional>

#include "core/analysis/report.h"
#include "core/run/audience.h"

namespace locklab {

/// Plays a scenario on some engine. Throws InputError and SystemError.
using Player = std::function<Report(const Scenario&, Audience&)>;

/// The audience of one of many runs. It lets a job be cancelled in the middle of a run, which is
/// then still cleared up.
class Overseer : public Audience {
 public:
  /// `check` is called now and then, and cancels by throwing.
  explicit Overseer(std::function<void()> check) : check_(std::move(check)) {}

  Report play(const Player& player, const Scenario& scenario) {
    Report report = player(scenario, *this);
    if (cancellation_) std::rethrow_exception(cancellation_);
    return report;
  }

  void begin(const RunHeader& /*header*/) override {}
  void show(std::span<const Event> /*events*/, Time /*now*/) override {}
  bool readsTexts() const override { return false; }
  bool wantsStop() override {
    try {
      if (!cancellation_) check_();
    } catch (...) {
      cancellation_ = std::current_exception();
    }
    return cancellation_ != nullptr;
  }

 private:
  std::function<void()> check_;
  std::exception_ptr cancellation_;
};

}  // namespace locklab
