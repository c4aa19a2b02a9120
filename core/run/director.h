#pragma once

#include <map>

#include "core/run/account.h"
#include "core/run/mover.h"
#include "core/run/observer.h"

namespace locklab {

/// Fires a run's faults, whether by time, by step or by click, and ends those that last a while.
class Director {
 public:
  Director(const RunHeader& run, const State& state, Engine& engine, Observer& observer,
           Account& account);

  /// Starts the clock and fires the faults of time 0. The workers leave the barrier once those
  /// have taken effect.
  void begin();
  /// A worker has stopped at the step of one of the scenario's faults.
  void reachStep(const Event& event) { reached_.push_back(event); }
  Mover& mover() { return mover_; }
  void click(const Fault& fault, Time now) { fire(fault, noIndex, now); }
  /// Does all that is due.
  void advance(Time now);
  Time nextDueAt() const;
  /// Time 0 on the hosts' clock.
  Time origin() const { return origin_; }

 private:
  static constexpr std::int32_t noIndex = -1;

  /// A pause or death. `until` is `Time::max()` if it is for good.
  struct Absence {
    FaultKind kind;
    Time until;
  };

  /// A partition, delay or clock jump.
  struct Effect {
    WorkerId worker;
    Condition change;
    Time until;
  };

  void fire(Fault fault, std::int32_t index, Time now);
  bool apply(const Fault& fault, Time now);
  bool stop(FaultKind kind, WorkerId worker, Time until);
  bool resume(WorkerId worker, Time now);
  bool endLease(const Fault& fault);
  bool needsAFreshAccount(Time now);
  bool affect(const Fault& fault, Time until);
  Condition conditionOf(WorkerId worker) const;
  void endEffects(Time now);
  bool isDead(WorkerId worker) const;
  void bringBack(Time now);
  Signal go(WorkerId worker) const;

  const RunHeader& run_;
  const State& state_;
  Engine& engine_;
  Observer& observer_;
  Account& account_;

  // To the history, a move's fault is neither one of the scenario's nor a click.
  Mover mover_{run_, state_, engine_, account_, [this](const Fault& fault, Time now) {
                 fire(fault, static_cast<std::int32_t>(run_.scenario.faults.size()), now);
               }};
  Time origin_{};
  /// Each worker's own time 0 is up to this much later.
  Duration spread_{};
  /// The indexes of the timed faults still to come.
  std::multimap<Time, std::int32_t> timed_;
  std::vector<Event> reached_;
  /// Since when the faults that are due have waited for a survey.
  std::optional<Time> waitingSince_;
  std::map<WorkerId, Absence> absences_;
  std::vector<Effect> effects_;
  /// Signals that wait until the observer has acted on the server.
  std::vector<Signal> held_;
};

}  // namespace locklab
