#pragma once

#include "backends/loop/event_loop.h"
#include "backends/workers/shared_run.h"

namespace locklab {

/// One thread's real clock and real connections.
class LiveHost final : public Host {
 public:
  explicit LiveHost(const SharedRun& run) : run_(run) {}

  Time now() const override { return EventLoop::now(); }
  void at(Time time, Alarm alarm, std::uint64_t number) override {
    loop_.at(time, [=] { alarm(number); });
  }
  std::unique_ptr<Port> connect(Link link, PortListener& listener) override;

  EventLoop& loop() { return loop_; }

 private:
  const SharedRun& run_;
  EventLoop loop_;
};

}  // namespace locklab
