#pragma once

#include <map>

#include "core/history/event.h"

namespace locklab {

/// Works out who has the permits of a lock that the server only counts.
class PermitLog {
 public:
  void add(const Event& event);

  /// Those that have all of the lock's permits between them, and how many. Empty if calls in doubt
  /// leave that open.
  std::map<WorkerId, std::int32_t> holdersOfAll(LockId lock, std::int32_t permits) const;

 private:
  struct Balance {
    /// By the changes whose author the server has named, and by the answers to its calls.
    std::int32_t named = 0;
    std::int32_t least = 0;
    std::int32_t most = 0;
    bool isReleasing = false;
  };

  std::map<std::pair<LockId, WorkerId>, Balance> balances_;
};

}  // namespace locklab
