#include "app/lab_thread.h"

#include <utility>

#include "backends/live/live_lab.h"

namespace locklab {

LabThread::LabThread(const Addresses& named)
    : thread_([this, named](const std::stop_token& quit) { serve(named, quit); }) {}

LabThread::~LabThread() {
  stopWanted_ = true;
}

void LabThread::start(const Scenario& scenario) {
  const std::lock_guard lock{mutex_};
  next_ = scenario;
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

void LabThread::serve(const Addresses& named, const std::stop_token& quit) {
  LiveLab lab{named};
  std::unique_lock lock{mutex_};
  while (wake_.wait(lock, quit, [this] { return next_.has_value(); })) {
    const Scenario scenario = *std::exchange(next_, {});
    std::string error;
    lock.unlock();
    try {
      lab.run(scenario, *this);
    } catch (const std::exception& failure) {
      error = failure.what();
    }
    lock.lock();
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
