#include "core/runtime/scheduler.h"

#include <algorithm>

namespace locklab {

void Scheduler::spawn(Task<> task) {
  run({tasks_.emplace_back(std::move(task)).handle()});
}

void Scheduler::spawnMain(Task<> task) {
  isMainStopped_ = false;
  run({tasks_.emplace_back(std::move(task)).handle(), true});
}

void Scheduler::wakeAt(Time time, Ticket ticket) {
  if (time == Time::max()) return;
  if (heldAt_) return void(heldAlarms_.emplace_back(time, ticket));
  host_.at(time - lead_, Alarm::of<&Scheduler::ring>(this), static_cast<std::uint64_t>(ticket));
}

Scheduler::Park Scheduler::lag(Duration duration) {
  const Ticket ticket = newTicket();
  host_.at(host_.now() + duration, Alarm::of<&Scheduler::ring>(this),
           static_cast<std::uint64_t>(ticket));
  return park(ticket);
}

void Scheduler::advanceClock(Time to) {
  if (!heldAt_) return;
  heldAt_ = std::max(*heldAt_, to);
  std::ranges::sort(heldAlarms_);
  for (const auto& [time, ticket] : std::exchange(heldAlarms_, {}))
    time <= *heldAt_ ? wake(ticket) : wakeAt(time, ticket);
}

void Scheduler::freeClock() {
  if (!heldAt_) return;
  lead_ = std::max(*std::exchange(heldAt_, {}) - host_.now(), Duration{});
  for (const auto& [time, ticket] : std::exchange(heldAlarms_, {}))
    wakeAt(std::max(time, now()), ticket);
}

Time Scheduler::nextHeldAlarm() const {
  Time next = Time::max();
  for (const auto& [time, ticket] : heldAlarms_) {
    if (std::ranges::contains(parked_, ticket, &Parked::ticket)) next = std::min(next, time);
  }
  return next;
}

Scheduler::Park Scheduler::sleepUntil(Time time) {
  const Ticket ticket = newTicket();
  wakeAt(time, ticket);
  return park(ticket);
}

void Scheduler::wake(Ticket ticket) {
  const auto found = std::ranges::find(parked_, ticket, &Parked::ticket);
  if (found == parked_.end()) return;
  const Frame frame = found->frame;
  *found = parked_.back();
  parked_.pop_back();
  run(frame);
}

void Scheduler::resume() {
  paused_ = false;
  run({std::noop_coroutine()});
}

void Scheduler::clear() {
  parked_.clear();
  ready_.clear();
  tasks_.clear();
  heldAt_.reset();
  heldAlarms_.clear();
  paused_ = false;
}

void Scheduler::enter(Frame frame) {
  isInMain_ = frame.isOfMain;
  if (!isInMain_ || !isMainStopped_) frame.handle.resume();
}

void Scheduler::run(Frame frame) {
  // A coroutine that wakes another only queues it, so that they never run inside each other.
  if (running_ || paused_) return ready_.push_back(frame);
  running_ = true;
  enter(frame);
  while (!paused_ && !ready_.empty()) {
    frame = ready_.front();
    ready_.erase(ready_.begin());
    enter(frame);
  }
  running_ = false;

  if (std::ranges::none_of(tasks_, [](const Task<>& task) { return task.handle().done(); })) return;
  std::exception_ptr error;
  std::erase_if(tasks_, [&](const Task<>& task) {
    if (task.handle().done() && !error) error = task.handle().promise().error;
    return task.handle().done();
  });
  if (error) std::rethrow_exception(error);
}

void Latch::open() {
  open_ = true;
  scheduler_.wake(waiter_);
}

Task<bool> Latch::wait(Time deadline) {
  if (!open_) {
    waiter_ = scheduler_.newTicket();
    scheduler_.wakeAt(deadline, waiter_);
    co_await scheduler_.park(waiter_);
  }
  co_return open_;
}

}  // namespace locklab
