#pragma once

#include <source_location>

#include "core/protocol/command.h"
#include "core/runtime/host.h"

namespace locklab {

using Where = std::source_location;

/// A command, with all that the lab needs to route it, hit it with a fault and record it.
struct Call {
  Command command;
  Server server{};
  Link::Use use = Link::Use::Lock;
  Step step{};
  Purpose purpose{};
  Where where{};
  /// The stock that it writes.
  std::int32_t stock = 0;
  /// The token that it shows to the store, or 0.
  std::int64_t fencingToken = 0;
  /// It is made by a coroutine that runs beside the request.
  bool isAside = false;
  /// False if its caller stops for faults, since the step takes several calls.
  bool isAStep = true;
  /// The worker stops waiting for the answer then.
  Time deadline = Time::max();
  /// Of a call that blocks: the server ends its wait after this long. 0 for never.
  Duration longestWait{};
};

}  // namespace locklab
