#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/history/run_header.h"
#include "core/text/message.h"

namespace locklab {

class Recipe;
struct Request;

/// All that the lab knows of a recipe without running it. Each recipe's file gives its own.
struct RecipeInfo {
  enum Trait : std::uint8_t {
    /// lock.expiry applies.
    Expires = 1,
    /// Its grants carry numbers, for fencing.
    Fences = 2,
    /// It waits for lock.retry between tries.
    Polls = 4,
    /// Its `wait` is a call to the server.
    WaitsInACall = 8,
    /// It does not call `doJob`.
    SellsByItself = 16,
    /// lock.permits applies.
    HasPermits = 32,
    /// Its workers use the mutex or the latch of their process.
    SharesAProcess = 64,
  };

  std::string_view name;
  Phrase title;
  Phrase summary;
  LockDesign lock;
  /// The steps at which a fault can fire, in the order of a request.
  std::vector<Step> steps;
  std::unique_ptr<Recipe> (*make)(const Request&);
  int traits = 0;
  /// The one store that it works on, if it cares.
  std::optional<Server> store{};
  /// Lua for the lock's key. Waiters on a key with no TTL sleep with no deadline, so the lab runs
  /// this when it expires such a key or gives it a TTL.
  std::string_view wakeWaiters{};
  /// How to get the library of a bundled driver.
  std::string_view install{};

  bool needsADriversCommand() const { return lock.isDriven() && install.empty(); }
  bool has(Trait trait) const { return (traits & trait) != 0; }
};

template <class Class>
std::unique_ptr<Recipe> make(const Request& request) {
  return std::make_unique<Class>(request);
}

}  // namespace locklab
