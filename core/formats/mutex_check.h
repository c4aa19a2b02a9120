#pragma once

#include <optional>

#include "core/formats/mutex_history.h"

namespace locklab {

/// The first answer that no order of the operations explains.
struct Unexplained {
  std::size_t entry;
  /// For an acquire: the acquire that stood in its way, in the order that got furthest.
  std::optional<std::size_t> holder;
};

/// Nothing if the history is linearizable against a mutex that has no owner and starts free.
std::optional<Unexplained> checkMutex(const MutexHistory& history);

}  // namespace locklab
