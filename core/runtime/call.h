#pragma once

#include "core/protocol/command.h"
#include "core/runtime/host.h"

namespace locklab {

/// A line of a recipe or a script; 0 for none.
struct Where {
  static constexpr Where current(int line = __builtin_LINE()) { return {line}; }

  int line = 0;
};

/// A script's tokens may begin at 0.
inline constexpr std::int64_t noToken = -1;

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
  /// The token that it shows to the store.
  std::int64_t fencingToken = noToken;
  /// It is made by a coroutine that runs beside the request.
  bool isAside = false;
  /// False if its caller stops for faults, since the step takes several calls.
  bool isAStep = true;
  /// Of a script's call that blocks: the `version` of its Slept.
  std::int32_t cycle = 0;
  /// The worker stops waiting for the answer then.
  Time deadline = Time::max();
  /// Of a call that blocks: the server ends its wait after this long. 0 for never.
  Duration longestWait{};
  /// What the history shows, where the lab has put guards around a script's command.
  const Command* asWritten = nullptr;
};

}  // namespace locklab
