#pragma once

#include <array>
#include <vector>

#include "core/history/state.h"
#include "core/text/message.h"

namespace locklab {

/// One of the scenario's faults, which never fired or hit nothing.
struct MissedFault {
  /// From 1.
  std::int32_t number;
  Message text;
};

/// Follows what became of the scenario's faults, and which were added by click.
class FaultLog {
 public:
  explicit FaultLog(const Scenario& scenario);

  /// `state` is the state after the event.
  void add(const Event& event, const State& state, const Scenario& scenario);

  /// In the scenario's order. Empty until the run has ended.
  const std::vector<MissedFault>& missed() const { return missed_; }
  /// The move at which the run stopped following its moves, if it did.
  const std::optional<MissedFault>& missedMove() const { return missedMove_; }
  /// As a scenario would give them: at their times, and a loss at the step that it hit. Those
  /// that hit nothing are left out.
  const std::vector<Fault>& clicks() const { return clicks_; }

 private:
  struct Outcome {
    std::optional<Time> firedAt;
    bool hit = false;
  };

  void noteFault(const Event& event, const State& state, const Scenario& scenario);
  [[gnu::noinline]] void notePendingHits(const Event& event);
  void noteEnd(const Event& event, const Scenario& scenario);

  std::vector<Outcome> outcomes_;
  /// Fired faults that will hit only if their worker comes back, or makes the call to be lost.
  std::vector<Event> pending_;
  /// For each worker: how many times it has begun each step.
  std::vector<std::array<std::int32_t, stepNames.size()>> steps_;
  std::vector<Fault> clicks_;
  std::vector<MissedFault> missed_;
  std::optional<MissedFault> missedMove_;
};

}  // namespace locklab
