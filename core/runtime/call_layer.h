#pragma once

#include <source_location>

#include "core/history/run_header.h"
#include "core/runtime/connection.h"

namespace locklab {

using Where = std::source_location;

/// What a worker keeps through a kill, so that ids never repeat and no fault fires twice.
/// A plain value, since the live engine keeps it in shared memory.
struct WorkerMemory {
  std::uint32_t serial = 0;
  std::array<std::int64_t, stepNames.size()> stepsBegun{};
  std::array<std::int64_t, stepNames.size()> stepsDone{};
};

/// Stands between one life of a worker and its ports. It records each call with the facts that
/// follow from its reply, adds latency, and stops at the steps that have a fault.
class CallLayer {
 public:
  CallLayer(WorkerId id, const RunHeader& run, WorkerHost& host, Scheduler& scheduler,
            WorkerMemory& memory);

  /// Opens the connections, which is not recorded.
  Task<> connect();

  Task<Reply> call(Step step, Call call, Where where);
  Task<> sleepUntilRetry(Where where);
  /// Until the newest watch fires or the session is lost.
  Task<> sleepUntilNotified(Where where);
  Task<> work(Duration duration, Where where);
  void renewSession(Object object) { connectionFor(object).port().renewSession(); }
  void record(Event event, Where where = {});

  /// Lets the worker go on from a step at which the lab has fired a fault.
  void proceed() { faultFired_.open(); }
  /// Makes a round trip behind any notification that is on its way.
  Task<> probe(std::int32_t round);
  void freeze(bool frozen);
  void close();

 private:
  Connection& connectionFor(Object object) { return object == Object::Stock ? stock_ : *lock_; }
  Task<> stopForFaults(Step step, std::optional<Step> Fault::* moment, Where where);
  void recordFacts(const Call& call, const Reply& reply);
  Task<> relay(Event notice);

  WorkerId id_;
  const Scenario& scenario_;
  WorkerHost& host_;
  Scheduler& scheduler_;
  WorkerMemory& memory_;
  Duration latency_;
  /// Indexes of the scenario's faults that fire at this worker's steps.
  std::vector<std::int32_t> stepFaults_;
  Latch faultFired_{scheduler_};
  Latch notified_{scheduler_};
  Name watched_;
  // The stock has a connection of its own, as if it were another service: a holder that has lost
  // its session can still write.
  Connection stock_;
  std::optional<Connection> lock_;
};

}  // namespace locklab
