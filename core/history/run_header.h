#pragma once

#include <optional>
#include <string>

#include "core/scenario/scenario.h"

namespace locklab {

/// How the server's entries name the lock's owner.
enum class OwnerRule : std::uint8_t { NoLock, OneEntry, LowestSequence };

/// All that views and analysis know of a recipe.
struct LockDesign {
  OwnerRule rule = OwnerRule::NoLock;
  std::optional<Server> server;
  bool operator==(const LockDesign&) const = default;
};

/// What is known of a run before its first event.
struct RunHeader {
  Scenario scenario;
  LockDesign lock;
  std::string engine;
  /// Part of every name that the run makes on a server.
  std::string runId;
  /// For people: "private ZooKeeper 3.8.0".
  std::string servers;
  /// The code that ran, to which the events' lines refer.
  std::string recipeSource{};
  std::string requestSource{};
};

}  // namespace locklab
