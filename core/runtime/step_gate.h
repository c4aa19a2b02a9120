#pragma once

#include "core/runtime/call.h"
#include "core/runtime/scheduler.h"

namespace locklab {

/// What a worker keeps through a kill, so that ids never repeat and no fault fires twice.
/// A plain value, since the live engine keeps it in shared memory.
struct WorkerMemory {
  std::uint32_t serial = 0;
  bool hasAbandoned = false;
  std::array<std::int64_t, stepNames.size()> stepsBegun{};
  std::array<std::int64_t, stepNames.size()> stepsDone{};
  /// For each of its faults that has a `command`: the calls that it has counted.
  std::array<std::int32_t, mostFaultsByCommand> commandsCounted{};
};

/// Counts a worker's steps, and stops it at each that has a fault until the lab has fired that.
class StepGate {
 public:
  using Moment = std::optional<Step> Fault::*;

  StepGate(WorkerId id, const Scenario& scenario, WorkerHost& host, Scheduler& scheduler,
           WorkerMemory& memory);

  /// If not, there is no need to pass the gate.
  bool hasFaults() const { return !faults_.empty(); }
  /// `moment` is &Fault::before or &Fault::after. `command` is what the step sends, if anything.
  Task<> pass(Step step, Moment moment, Where where, const Command* command = nullptr);
  /// Stops the worker until `proceed`.
  Scheduler::Park stop() { return scheduler_.park(stopped_.emplace_back(scheduler_.newTicket())); }
  /// Lets the worker go on from the earliest stop.
  void proceed();

 private:
  WorkerId id_;
  const Scenario& scenario_;
  WorkerHost& host_;
  Scheduler& scheduler_;
  WorkerMemory& memory_;
  /// Indexes of the scenario's faults that fire at this worker's steps.
  std::vector<std::int32_t> faults_;
  std::vector<Ticket> stopped_;
};

}  // namespace locklab
