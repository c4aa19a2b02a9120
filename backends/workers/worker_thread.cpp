#include "backends/workers/worker_thread.h"

#include <map>

#include "backends/drivers/driver.h"
#include "backends/system/child_process.h"
#include "backends/workers/live_host.h"
#include "core/runtime/worker.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

/// Unwinds a worker that cannot record its next call, so that the call is never sent.
struct Halted {};

class WorkerThread final : WorkerHost {
 public:
  WorkerThread(const SharedRun& run, std::size_t thread, const Descriptor& socket)
      : WorkerHost(run.header(), true), run_(run), ring_(run.rings()[thread]), socket_(socket) {}

  ~WorkerThread() override {
    for (auto& [id, worker] : workers_) worker.close();
  }

  void run() {
    readSignals();
    host_.loop().run(run_.placement().threads() <= std::thread::hardware_concurrency());
  }

 private:
  void readSignals() {
    std::array<Signal, signalsInAMessage> message;
    const std::ptrdiff_t size = receiveMessage(socket_, std::as_writable_bytes(std::span{message}));
    if (size == 0) return host_.loop().stop();
    watch_.await(socket_.number(), SocketWatch::Ready::ToRead);
    if (size < 0) return;
    for (const Signal& signal : std::span{message}.first(size / sizeof(Signal))) {
      workerOf(signal.worker).signal(signal);
    }
  }

  Worker& workerOf(WorkerId id) {
    return workers_
        .try_emplace(id, id, run_.header(), makeRecipe_, static_cast<WorkerHost&>(*this),
                     run_.workerMemories()[indexOf(id)])
        .first->second;
  }

  Time now() const override { return host_.now(); }
  void at(Time time, Alarm alarm, std::uint64_t number) override { host_.at(time, alarm, number); }
  std::unique_ptr<Port> connect(Link link, PortListener& listener) override {
    return host_.connect(link, listener);
  }
  std::unique_ptr<Driver> launchDriver(WorkerId id, CallLayer& calls,
                                       const Driver::OnExit& onExit) override {
    const RunHeader& header = run_.header();
    if (!header.lock.isDriven()) return {};
    const auto server = [this]() -> const Address& {
      return run_.lockAddress(run_.addresses().lock.begin()->first);
    };
    return locklab::launchDriver({header, id, recipeOf(header.scenario).install, server,
                                  run_.sessions()[indexOf(id)], onExit},
                                 host_.loop(), calls);
  }
  Duration epoch() const override { return epoch_; }
  bool expiry() const override { return run_.expiry(); }
  std::int32_t processId() const override { return ownProcessId(); }

  // Once the run is halting, other workers let their locks go. A grant that follows from that is
  // no part of the run, and would look like a second holder.
  void record(const Event& event, const Wording& wording) override {
    while (!run_.halting()) {
      if (ring_.push(event, wording, EventLoop::now)) return;
      std::this_thread::sleep_for(100us);
    }
    throw Halted{};
  }

  const SharedRun& run_;
  EventRing& ring_;
  const Descriptor& socket_;
  RecipeFactory makeRecipe_ = recipeOf(run_.header().scenario).make;
  Duration epoch_ = std::chrono::system_clock::now().time_since_epoch() - EventLoop::now();
  LiveHost host_{run_};
  SocketWatch watch_{host_.loop(), [this](SocketWatch::Ready) { readSignals(); }};
  std::map<WorkerId, Worker> workers_;
};

}  // namespace

void runWorkerThread(const SharedRun& run, std::size_t thread, const Descriptor& socket) {
  try {
    WorkerThread{run, thread, socket}.run();
  } catch (const Halted&) {
    return;
  } catch (const InputError& error) {
    run.fail(error.what(), true);
  } catch (const std::exception& error) {
    run.fail(error.what(), false);
  }
}

void runWorkerProcess(std::size_t process) {
  const SharedRun run{Descriptor{ChildProcess::firstInherited}};
  const std::size_t count = run.placement().threadsEach;
  // These close only as the process ends, which is how the lab learns of it.
  std::vector<Descriptor> sockets;
  sockets.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    sockets.emplace_back(ChildProcess::firstInherited + 1 + static_cast<int>(i));
  }
  std::vector<std::jthread> threads;
  for (std::size_t i = 1; i < count; ++i) {
    threads.emplace_back([&, i] { runWorkerThread(run, process * count + i, sockets[i]); });
  }
  runWorkerThread(run, process * count, sockets[0]);
}

}  // namespace locklab
