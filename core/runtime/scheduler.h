#pragma once

#include <vector>

#include "core/runtime/host.h"
#include "core/runtime/task.h"

namespace locklab {

/// Owns one worker's coroutines. Every resumption passes its one gate, which a pause shuts.
/// It must outlive the timers of its host.
class Scheduler {
 public:
  explicit Scheduler(Host& host) : host_(host) {}

  /// Runs the task beside the others. If it throws, so does the call that resumed it.
  void spawn(Task<> task);
  /// The same for the one task that `stopMain` can stop.
  void spawnMain(Task<> task);
  /// The main task is never resumed again. Its frames stay, since others may refer to them.
  void stopMain() { isMainStopped_ = true; }
  bool isIdle() const { return tasks_.empty(); }

  /// With no scheduler, it does not wait.
  struct [[nodiscard]] Park {
    Scheduler* scheduler = nullptr;
    Ticket ticket{};
    bool await_ready() const { return scheduler == nullptr; }
    void await_resume() const {}
    void await_suspend(std::coroutine_handle<> frame) const {
      scheduler->parked_.emplace_back(ticket, Frame{frame, scheduler->isInMain_});
    }
  };

  /// A task where one is needed, and otherwise only a Park, which spares the frame.
  struct [[nodiscard]] Wait {
    Park park{};
    std::optional<Task<>> task{};

    bool await_ready() const { return !task && park.await_ready(); }
    void await_resume() {
      if (task) task->await_resume();
    }
    std::coroutine_handle<> await_suspend(std::coroutine_handle<> frame) {
      if (task) return task->await_suspend(frame);
      park.await_suspend(frame);
      return std::noop_coroutine();
    }
  };

  Ticket newTicket() { return Ticket{++lastTicket_}; }
  /// Suspends the caller until `wake(ticket)`.
  Park park(Ticket ticket) { return {this, ticket}; }
  Park sleep(Duration duration) { return sleepUntil(now() + duration); }
  Park sleepUntil(Time time);
  void wakeAt(Time time, Ticket ticket);
  Time now() const { return heldAt_ ? *heldAt_ : host_.now() + lead_; }
  void wake(Ticket ticket);

  /// While the clock is held, `now` stands still and only `advanceClock` ends a sleep.
  void holdClock() { heldAt_ = now(); }
  void advanceClock(Time to);
  void freeClock();
  bool isClockHeld() const { return heldAt_.has_value(); }
  /// The end of the first sleep on the held clock; `Time::max()` if there is none.
  Time nextHeldAlarm() const;
  /// Sleeps by the host's clock, even while this one is held.
  Park lag(Duration duration);

  void pause() { paused_ = true; }
  void resume();
  bool isPaused() const { return paused_; }
  /// Destroys every coroutine. Never call it from inside one.
  void clear();

 private:
  struct Frame {
    std::coroutine_handle<> handle;
    bool isOfMain = false;
  };
  struct Parked {
    Ticket ticket;
    Frame frame;
  };

  void ring(std::uint64_t ticket) { wake(Ticket{ticket}); }
  void run(Frame frame);
  void enter(Frame frame);

  Host& host_;
  std::vector<Task<>> tasks_;
  std::vector<Parked> parked_;
  std::vector<Frame> ready_;
  std::optional<Time> heldAt_;
  /// How far moves have put this clock ahead of the host's.
  Duration lead_{};
  std::vector<std::pair<Time, Ticket>> heldAlarms_;
  std::uint64_t lastTicket_ = 0;
  bool paused_ = false;
  bool running_ = false;
  bool isInMain_ = false;
  bool isMainStopped_ = false;
};

/// Something that one coroutine waits for, and that may happen before it starts to wait.
class Latch {
 public:
  explicit Latch(Scheduler& scheduler) : scheduler_(scheduler) {}

  void open();
  void shut() { open_ = false; }
  bool isOpen() const { return open_; }
  /// Returns whether it is open, which it is unless the deadline came first.
  Task<bool> wait(Time deadline = Time::max());

 private:
  Scheduler& scheduler_;
  Ticket waiter_{};
  bool open_ = false;
};

}  // namespace locklab
