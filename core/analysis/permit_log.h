#pragma once

#include <map>
#include <vector>

#include "core/history/event.h"

namespace locklab {

/// Works out from the workers' calls who has the permits of a lock that the server only counts.
class PermitLog {
 public:
  void add(const Event& event);

  /// Those that have all of the lock's permits between them. Empty if calls in doubt leave that
  /// open.
  std::vector<WorkerId> holdersOfAll(LockId lock, std::int32_t permits) const;

 private:
  struct Balance {
    std::int32_t least = 0;
    std::int32_t most = 0;
  };

  std::map<std::pair<LockId, WorkerId>, Balance> balances_;
};

}  // namespace locklab
