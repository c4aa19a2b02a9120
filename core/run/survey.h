#pragma once

#include <optional>
#include <vector>

#include "core/history/event.h"

namespace locklab {

/// An entry as the lab found it on the server.
struct Sighting {
  Name name;
  /// Unknown for a znode that was only listed, or a lock whose holder was not found.
  std::optional<Lease> lease;
  /// What was left of a TTL.
  Duration remaining{};
  /// It is with one of several workers, none of which can say so.
  bool ownerIsSilent = false;
};

/// One look at the servers, taken some time after `since`.
struct Survey {
  Time since{};
  /// In order of sequence.
  std::vector<Sighting> entries;
  std::int32_t stock = 0;
};

}  // namespace locklab
