#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/scenario/scenario.h"

namespace locklab {

/// What a worker writes into a key or a znode to mark it as its own: "w3-17".
struct RequestId {
  WorkerId worker = WorkerId::None;
  std::uint32_t serial = 0;
  bool operator==(const RequestId&) const = default;
};

/// The things that a run keeps on a server.
enum class Object : std::uint8_t {
  None,
  Lock,   ///< The one key, znode or row of an unordered lock.
  Queue,  ///< The parent of the places, or Redis's list of waiters.
  Place,  ///< A sequential znode in the queue.
  Stock,
  Run,    ///< The znode above the rest.
  Lab,    ///< The znode above all runs.
  Alive,  ///< The run's heartbeat. It is never recorded.
};

/// A key, znode or row as integers. `id` and `sequence` tell one entry from its successors.
/// A lock's `sequence` is the Redlock node that it is on, or 0.
struct Name {
  Object object = Object::None;
  RequestId id{};
  std::int32_t sequence = 0;
  bool operator==(const Name&) const = default;
};

/// Whether a live run may have this id: twelve hexadecimal digits.
bool isRunId(std::string_view text);

std::string toText(RequestId id);
/// Text that no worker wrote gives an id with no worker.
RequestId parseRequestId(std::string_view text);

/// A child of the queue, such as "w3-17-0000000012". A stranger's child has sequence -1.
Name parsePlace(std::string_view child);

/// The name as people see it: "lock", or "w3-17-0012" with the sequence's zeros cut short.
std::string shortName(const Name& name);
/// A place's path ends before its sequence if `numbered` is false: the server adds it.
std::string znodePath(std::string_view runId, const Name& name, bool numbered = true);

}  // namespace locklab
