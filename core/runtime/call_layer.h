#pragma once

#include "core/runtime/links.h"
#include "core/runtime/step_gate.h"

namespace locklab {

/// What faults have done to a worker's links and clock.
struct Condition {
  Duration extraLatency{};
  Duration clockOffset{};
  ServerSet cutFrom{};
};

/// Stands between one life of a worker and its ports. It records each call with the facts that
/// follow from its reply, and applies latency, losses and step faults.
class CallLayer {
 public:
  /// Runs beside the request each time a watch fires, for the rest of the worker's life.
  using Listener = Task<> (*)(CallLayer&, WatchCause);

  CallLayer(WorkerId id, const RunHeader& run, WorkerHost& host, Scheduler& scheduler,
            WorkerMemory& memory);

  Task<Reply> call(Step step, Call call, Where where);
  /// A call by a coroutine that runs beside the request.
  Task<Reply> callAside(Step step, Call call, Where where);
  /// Sends the calls at once, as one step, and gives up on each after `timeout`.
  Task<std::vector<Reply>> callAll(Step step, std::vector<Call> calls, Duration timeout,
                                   Where where);

  Task<> sleepUntilRetry(Duration duration, Where where);
  /// Until a notification, which it returns, or the loss of the session, or at most `longest`.
  Task<std::optional<Event>> sleepUntilNotified(std::optional<Duration> longest, Where where);
  /// Notifications that came before this will not end the next sleep.
  void forgetNotifications() { notified_.shut(); }
  /// Whether a session or subscription was lost since this was last asked.
  bool takeSessionLoss() { return std::exchange(sessionLost_, false); }
  void listen(Listener listener) { listener_ = listener; }
  Task<> work(Duration duration, Where where);

  void renewSession(const Call& call) { links_.of(call).port().renewSession(); }
  void record(Event event, Where where = {});
  Scheduler& scheduler() { return scheduler_; }
  const WorkerHost& host() const { return host_; }
  /// The worker's own clock, which a fault can move.
  Time wallClock() const { return host_.now() + condition_.clockOffset; }

  // For the lab.
  Links& links() { return links_; }
  StepGate& gate() { return gate_; }
  void setCondition(const Condition& condition);
  /// Makes it lose the next call of this step.
  void lose(FaultKind what, Step step) { losses_.emplace_back(step, what); }
  void disconnect();
  /// Makes a round trip behind any notification that is on its way.
  Task<> probe(std::int32_t round);

 private:
  struct Sending {
    Step step;
    Where where;
    bool aside = false;
    Time deadline = Time::max();
  };

  Task<Reply> callAtStep(Call call, Sending how);
  Task<Reply> send(Call call, Sending how);
  Task<> collect(Call call, Sending how, Reply& reply, std::size_t& left, Latch& done);
  std::optional<FaultKind> takeLoss(const Call& call, Step step);
  Event recordCall(const Call& call, const Sending& how);
  void recordFacts(const Call& call, const Reply& reply);
  void recordAnswer(const Event& called, const Reply& reply, Where where);
  void recordBlocking(const Call& call, const Sending& how);
  void drop(Connection& connection);
  Duration latency() const;
  Scheduler::Park travelIn();
  Task<> relay(Event notice);

  WorkerId id_;
  WorkerHost& host_;
  Scheduler& scheduler_;
  Duration ownLatency_;
  Condition condition_;
  std::vector<std::pair<Step, FaultKind>> losses_;
  Time lastArrival_{};

  Latch notified_{scheduler_};
  Event notification_;
  bool sessionLost_ = false;
  Name watched_;
  Listener listener_ = nullptr;
  StepGate gate_;
  Links links_;
};

}  // namespace locklab
