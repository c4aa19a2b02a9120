#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/history/event.h"

namespace locklab {

/// One look at the servers, taken some time after `since`. Unless the run is sampled, it is only
/// at the stock.
struct Survey {
  Time since{};
  std::int32_t stock = 0;
  /// An event of the ChangeWriter for each item, a queue's places in their order. MySQL's lock on
  /// a row comes with no owner.
  std::vector<Event> items{};
  /// Znodes that were listed and not read.
  std::vector<std::string> unread{};
};

}  // namespace locklab
