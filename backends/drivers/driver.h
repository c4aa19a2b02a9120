#pragma once

#include "backends/loop/event_loop.h"
#include "backends/loop/session_slot.h"
#include "core/runtime/call_layer.h"
#include "core/scenario/address.h"

namespace locklab {

struct DriverPlan {
  const RunHeader& run;
  WorkerId worker;
  /// How to get a bundled driver's library. With none, the driver is the scenario's command.
  std::string_view install;
  /// The lock's server as it is now.
  std::function<const Address&()> server;
  SessionSlot& session;
  Driver::OnExit onExit;
};

/// Starts a worker's driver, with its proxy. Throws SystemError, as does the loop if the driver
/// floods or breaks the protocol.
std::unique_ptr<Driver> launchDriver(DriverPlan plan, EventLoop& loop, CallLayer& calls);

}  // namespace locklab
