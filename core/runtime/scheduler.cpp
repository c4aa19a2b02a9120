#include "core/runtime/scheduler.h"

#include <algorithm>

namespace locklab {

void Scheduler::spawn(Task<> task) {
  ready_.push_back(task.handle());
  tasks_.push_back(std::move(task));
  runReady();
}

void Scheduler::wakeAt(Time time, Ticket ticket) {
  if (time != Time::max()) host_.at(time, [this, ticket] { wake(ticket); });
}

Scheduler::Park Scheduler::sleepUntil(Time time) {
  const Ticket ticket = newTicket();
  wakeAt(time, ticket);
  return park(ticket);
}

void Scheduler::wake(Ticket ticket) {
  const auto found = std::ranges::find(parked_, ticket, &Parked::ticket);
  if (found == parked_.end()) return;
  ready_.push_back(found->frame);
  parked_.erase(found);
  runReady();
}

void Scheduler::resume() {
  paused_ = false;
  runReady();
}

void Scheduler::clear() {
  parked_.clear();
  ready_.clear();
  tasks_.clear();
  paused_ = false;
}

void Scheduler::runReady() {
  // A coroutine that wakes another only queues it, so that they never run inside each other.
  if (running_) return;
  running_ = true;
  while (!paused_ && !ready_.empty()) {
    const std::coroutine_handle<> frame = ready_.front();
    ready_.pop_front();
    frame.resume();
  }
  running_ = false;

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
