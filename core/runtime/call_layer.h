#pragma once

#include "core/runtime/call_record.h"
#include "core/runtime/driver.h"
#include "core/runtime/links.h"
#include "core/runtime/step_gate.h"

namespace locklab {

/// Under moves, a longer sleep is a timer: it ends only when time is made to pass.
constexpr bool isAPollsPause(Duration sleep, Duration shortestTtl) {
  return sleep < shortestTtl / 4;
}

/// What faults have done to a worker's links and clock.
struct Condition {
  Duration extraLatency{};
  Duration clockOffset{};
  ServerSet cutFrom{};
};

/// Stands between one life of a worker and its ports. It has each call recorded, and applies
/// latency, losses and step faults.
class CallLayer {
 public:
  /// Takes each watch that fires, beside the request, for the rest of the worker's life.
  using Listener = Task<> (*)(CallLayer&, Notice);

  CallLayer(WorkerId id, const RunHeader& run, WorkerHost& host, Scheduler& scheduler,
            WorkerMemory& memory);

  Task<Reply> call(Call&& call) {
    const bool mayStop = (gate_.hasFaults() || followsMoves()) && call.isAStep;
    return mayStop ? callAtStep(std::move(call)) : send(std::move(call));
  }
  /// For a caller that may have to repeat the call.
  Task<Reply> callAgain(const Call& again) { return call(Call{again}); }
  /// Sends the call to all of Redlock's nodes at once, as one step, and gives each this long.
  Task<std::vector<Reply>> callAll(Call call, Duration timeout);
  /// The step of the request's calls, unless they are steps of their own.
  Step step() const { return step_; }
  void setStep(Step step) { step_ = step; }

  Scheduler::Wait sleepUntilRetry(Duration duration, Where where);
  /// Takes the next watch that has fired or loss of a session, and sleeps until there is one.
  /// Nothing once `longest` is over, unless that is 0.
  Task<std::optional<Notice>> sleepUntilNotified(Duration longest, Where where);
  /// Notifications that came before this will not end the next sleep.
  void forgetNotifications() { inbox_.clear(); }
  /// Whether a session or subscription was lost since this was last asked.
  bool takeSessionLoss() { return std::exchange(sessionLost_, false); }
  /// Takes all notifications from now on, in place of `sleepUntilNotified`.
  void divertNotifications(Connection::NoticeHandler handler) { diversion_ = std::move(handler); }
  void listen(Listener listener) { listener_ = listener; }
  Scheduler::Park work(Duration duration, Where where);
  bool followsMoves() const { return scheduler_.isClockHeld(); }
  /// Under moves, a poller's pause passes by itself, and it is the next call that waits for a move.
  /// Returns whether this sleep is such a pause.
  bool beginsAPollsPause(Duration duration);
  /// Of the take that is waiting.
  Time endOfPatience = Time::max();
  /// While the job is off, its work is cut short and the store refuses it unasked.
  void callJobOff();
  void callJobOn() { isJobOff_ = false; }
  /// That of its lock's link to ZooKeeper; 0 until the server has named it.
  std::int64_t session = 0;
  /// A script's interpreter, which lasts for this life.
  std::shared_ptr<void> interpreter;
  /// There if the lock is a library's. Its calls for the lock go through its own proxy.
  std::unique_ptr<Driver> driver;
  /// The lab wants to know whether the script is going round in circles.
  bool isPositionWanted = false;

  void renewSession(Server server, Link::Use use) {
    links_.open(server, use).port().renewSession();
  }
  CallRecord& record() { return record_; }
  Scheduler& scheduler() { return scheduler_; }
  const WorkerHost& host() const { return host_; }
  /// The worker's own clock, which a fault can move.
  Time wallClock() const { return host_.epoch() + scheduler_.now() + condition_.clockOffset; }

  // For the lab.
  Links& links() { return links_; }
  StepGate& gate() { return gate_; }
  void setCondition(const Condition& condition);
  /// Makes it lose the next call of this step.
  void lose(FaultKind what, Step step) { losses_.emplace_back(step, what); }
  /// The loss that was waiting for this call, if any.
  std::optional<FaultKind> takeLoss(const Call& call);
  Duration latency() const;
  bool isCutFrom(Server server) const { return contains(condition_.cutFrom, server); }
  void disconnect();
  /// Makes a round trip behind any notification that is on its way.
  Task<> probe(std::int32_t round);

 private:
  Task<Reply> callAtStep(Call call);
  Task<Reply> send(Call call);
  Scheduler::Park beginSleep(Duration duration, Where where);
  Task<> sleepAtStep(Duration duration, Where where);
  Task<> collect(Call call, Reply& reply, std::size_t& left, Latch& done);
  void drop(Connection& connection);
  Scheduler::Park travelIn();
  Task<> relay(Notice notice);
  void forgetEarlierWatch(const Command& watching);

  WorkerHost& host_;
  CallRecord record_;
  Step step_ = Step::Acquire;
  Scheduler& scheduler_;
  Duration ownLatency_;
  Condition condition_;
  std::vector<std::pair<Step, FaultKind>> losses_;
  Time lastArrival_{};

  Latch notified_{scheduler_};
  std::vector<Notice> inbox_;
  bool sessionLost_ = false;
  Listener listener_ = nullptr;
  Connection::NoticeHandler diversion_;
  bool hasPaused_ = false;
  bool worksUnderAPermit_;
  bool isJobOff_ = false;
  Ticket work_{};
  StepGate gate_;
  Links links_;
};

}  // namespace locklab
