#pragma once

#include "backends/live/live_lab.h"
#include "backends/sim/simulate.h"
#include "core/history/clicks.h"
#include "tests/support/support.h"

namespace locklab::test {

/// An audience that keeps the whole run, and lets a test act on what it sees.
class Recorder : public Audience {
 public:
  Played play(LiveLab& lab, const Scenario& scenario) {
    Report report = lab.run(scenario, *this);
    return {std::move(record), std::move(report)};
  }

  Played simulate(const Scenario& scenario) {
    Report report = locklab::simulate(scenario, *this);
    return {std::move(record), std::move(report)};
  }

  void begin(const RunHeader& header) override { record = std::make_unique<RunRecord>(header); }
  void show(std::span<const Event> events, Time /*now*/) override {
    for (const Event& event : events) {
      record->append(event);
      if (onEvent) onEvent(event, record->history().latest());
    }
  }
  bool wantsStop() override { return stop; }
  bool canClick() const override { return interactive; }
  Time nextClickAt() override {
    return clicks.empty() ? Time::max() : clicks.front().at.value_or(Time::max());
  }
  std::vector<Fault> takeClicks(Time now) override { return takeDue(clicks, now); }

  std::function<void(const Event&, const State&)> onEvent;
  bool interactive = false;
  bool stop = false;
  std::vector<Fault> clicks;
  std::unique_ptr<RunRecord> record;
};

}  // namespace locklab::test
