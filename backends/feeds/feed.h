#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/history/event.h"
#include "core/history/run_header.h"
#include "core/scenario/address.h"

namespace locklab {

struct FedChange {
  /// Of the ChangeWriter, with its author as the worker. `at` is the earliest that it can have
  /// been.
  Event event;
  /// The moment from which its TTL counts.
  Time readAt{};
  /// The number of the call that made it, if the server's stream says.
  std::int32_t call = 0;
  /// The same call made the change before it.
  bool isSequel = false;
};

/// A private server's own account of every change, in the order in which it made them.
class Feed {
 public:
  virtual ~Feed() = default;

  /// Appends the new changes, and returns the time up to which none is missing. To be sure of that
  /// may take a round trip, which it spares itself unless `workersHaveActed`.
  virtual Time read(Time now, bool workersHaveActed, std::vector<FedChange>& changes) = 0;
  /// The server has been restarted or replaced, and is now at this address.
  virtual void moveTo(const Address& /*address*/) {}
};

/// Follows the replication stream. Throws SystemError.
std::unique_ptr<Feed> followRedis(const RunHeader& run, Server server, const Address& address);
/// Follows the transaction log in the server's folder.
std::unique_ptr<Feed> followZooKeeper(const RunHeader& run, const Address& address,
                                      std::function<WorkerId(std::int64_t session)> workerOf);

}  // namespace locklab
