#include "app/lab_thread.h"

#include <utility>

#include "app/recorded.h"
#include "backends/live/live_lab.h"

namespace locklab {

LabThread::LabThread(const NamedServers& named)
    : thread_([this, named](const std::stop_token& quit) { serve(named, quit); }) {}

LabThread::~LabThread() {
  stopWanted_ = true;
}

void LabThread::start(const Order& order) {
  const std::lock_guard lock{mutex_};
  next_ = order;
  clicks_.clear();
  news_ = {};
  stopWanted_ = false;
  wake_.notify_one();
}

void LabThread::click(const Fault& fault) {
  const std::lock_guard lock{mutex_};
  clicks_.push_back(fault);
}

ui::Runner::News LabThread::takeNews() {
  const std::lock_guard lock{mutex_};
  return std::exchange(news_, {.now = news_.now});
}

void LabThread::serve(const NamedServers& named, const std::stop_token& quit) {
  LiveLab lab{named};
  std::unique_lock lock{mutex_};
  while (wake_.wait(lock, quit, [this] { return next_.has_value(); })) {
    const Order order = *std::exchange(next_, {});
    interactive_ = order.interactive;
    std::string error;
    Duration wall{};
    lock.unlock();
    try {
      Recorded recorded{*this, order.recordingPath, false};
      wall = lab.run(order.scenario, recorded).wall;
      recorded.finish(wall);
    } catch (const std::exception& failure) {
      error = failure.what();
    }
    lock.lock();
    news_.wall = wall;
    news_.error = error;
    news_.ended = true;
  }
}

void LabThread::begin(const RunHeader& header) {
  const std::lock_guard lock{mutex_};
  news_.header = header;
}

void LabThread::show(std::span<const Event> events, Time now) {
  const std::lock_guard lock{mutex_};
  news_.events.insert(news_.events.end(), events.begin(), events.end());
  news_.now = now;
}

std::vector<Fault> LabThread::takeClicks() {
  const std::lock_guard lock{mutex_};
  return std::exchange(clicks_, {});
}

}  // namespace locklab
