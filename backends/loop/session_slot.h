#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace locklab {

/// Where a worker leaves the credentials of its ZooKeeper session or MySQL connection, so that the
/// lab can end that session even while the worker is stopped or dead. It may be in shared memory.
struct SessionSlot {
  std::atomic<std::int64_t> id;
  std::array<std::atomic<char>, 16> password;
  /// The lab has taken the session over. If the worker reconnected now it would take it back.
  std::atomic<bool> seized;
};

}  // namespace locklab
