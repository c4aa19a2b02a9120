#include "app/lab_thread.h"

#include <future>
#include <utility>

#include "app/auditor.h"
#include "app/engines.h"
#include "app/keeper.h"
#include "app/recorded.h"
#include "backends/orders/all_orders.h"
#include "backends/sim/explore.h"
#include "core/history/clicks.h"

namespace locklab {

LabThread::LabThread(NamedServers named)
    : named_(std::move(named)), thread_([this](const std::stop_token& quit) { serve(quit); }) {}

LabThread::~LabThread() {
  stop();
}

void LabThread::stop() {
  const std::scoped_lock lock{mutex_};
  stopWanted_ = true;
  wake_.notify_one();
}

void LabThread::letRunTo(Time time) {
  const std::scoped_lock lock{mutex_};
  horizon_ = time;
  wake_.notify_one();
}

NamedServers LabThread::servers() {
  const std::scoped_lock lock{mutex_};
  return named_;
}

void LabThread::setServers(const NamedServers& servers) {
  const std::scoped_lock lock{mutex_};
  named_ = servers;
}

std::string LabThread::tryServer(Server server, const std::optional<Address>& address,
                                 const std::function<void(double)>& onProgress) {
  std::packaged_task task{[&](const std::stop_token& stop) {
    return LiveLab{address ? NamedServers{{server, *address}} : NamedServers{}}.tryServer(
        server, [&] { return stop.stop_requested(); });
  }};
  std::future<std::string> result = task.get_future();
  const std::jthread trying{std::move(task)};
  constexpr Duration step = 20ms;
  for (Duration waited{}; result.wait_for(step) != std::future_status::ready; waited += step)
    onProgress(std::min(0.99, toSeconds(waited) / 5));
  return result.get();
}

std::shared_ptr<const ui::Document> LabThread::simulateWhole(const Scenario& scenario) {
  return simulateDocument(scenario);
}

Player LabThread::player(bool simulated) {
  return playerOn(servers(), simulated);
}

std::vector<AuditRow> LabThread::audit(const Scenario& lock, bool simulated,
                                       const std::function<void(double)>& onProgress) {
  return runAudit(lock, servers(), simulated, onProgress);
}

Exploration LabThread::explore(const Search& search,
                               const std::function<void(double)>& onProgress) {
  return locklab::explore(search, onProgress);
}

std::vector<Move> LabThread::choicesAfter(const Search& search) {
  return locklab::choicesAfter(search);
}

void LabThread::start(const Order& order) {
  const std::scoped_lock lock{mutex_};
  next_ = order;
  clicks_ = order.clicks;
  horizon_ = {};
  news_ = {};
  stopWanted_ = false;
  wake_.notify_one();
}

void LabThread::click(const Fault& fault) {
  const std::scoped_lock lock{mutex_};
  clicks_.push_back(fault);
  wake_.notify_one();
}

ui::Runner::News LabThread::takeNews() {
  const std::scoped_lock lock{mutex_};
  return std::exchange(news_, {.now = news_.now});
}

void LabThread::serve(const std::stop_token& quit) {
  Engines engines{{}};
  std::unique_lock lock{mutex_};
  while (wake_.wait(lock, quit, [this] { return next_.has_value(); })) {
    const Order order = *std::exchange(next_, {});
    engines.setNamed(named_);
    interactive_ = order.interactive;
    paced_ = order.simulated && order.interactive;
    std::string error;
    Duration wall{};
    lock.unlock();
    try {
      Recorded recorded{*this, order.recordingPath, false};
      wall = engines.run(order.scenario, order.simulated, recorded).wall;
      recorded.finish(wall);
    } catch (const std::exception& failure) {
      error = failure.what();
    }
    lock.lock();
    news_.wall = wall;
    news_.error = error;
    news_.ended = true;
    lock.unlock();
    engines.freeLastRun();
    lock.lock();
  }
}

void LabThread::begin(const RunHeader& header) {
  const std::scoped_lock lock{mutex_};
  news_.header = header;
}

void LabThread::show(std::span<const Event> events, Time now) {
  std::unique_lock lock{mutex_};
  news_.events.insert(news_.events.end(), events.begin(), events.end());
  news_.now = now;
  // The run only waits here, and so takes the same course at any pace.
  const bool isOver = !events.empty() && events.back().kind == Kind::RunEnded;
  if (paced_ && !isOver)
    wake_.wait(lock, [&] { return now < horizon_ || !clicks_.empty() || stopWanted_; });
}

std::vector<Fault> LabThread::takeClicks(Time now) {
  const std::scoped_lock lock{mutex_};
  return takeDue(clicks_, now);
}

Time LabThread::nextClickAt() {
  const std::scoped_lock lock{mutex_};
  return clicks_.empty() ? Time::max() : clicks_.front().at.value_or(Time::max());
}

}  // namespace locklab
