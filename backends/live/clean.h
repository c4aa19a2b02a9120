#pragma once

#include <functional>

#include "core/scenario/address.h"

namespace locklab {

struct Cleaning {
  int removed = 0;
  /// Their heartbeat goes on, or they are another login's.
  int spared = 0;
};

/// Removes from the user's server what crashed runs have left there. Throws SystemError.
Cleaning cleanServer(Server server, const Address& address, const std::function<bool()>& wantsStop);

}  // namespace locklab
