#pragma once

#include <map>
#include <mutex>

#include "backends/loop/event_loop.h"
#include "backends/models/process_server.h"
#include "core/runtime/port.h"

namespace locklab {

/// The mutexes and the latch that a process's workers share, from any of its threads.
class ProcessLocks final : sim::Outbox {
 public:
  std::unique_ptr<Port> open(EventLoop& loop, PortListener& listener);

 private:
  class Client;

  void answer(sim::Caller caller, Reply&& reply) override;
  void notify(sim::ClientId /*client*/, Notice&& /*notice*/) override {}
  void hangUp(sim::ClientId /*client*/) override {}
  void tell(const Change& /*change*/, sim::ClientId /*author*/) override {}

  std::mutex guard_;
  sim::ProcessServer server_;
  std::map<sim::ClientId, Client*> clients_;
  sim::ClientId lastClient_ = 0;
};

}  // namespace locklab
