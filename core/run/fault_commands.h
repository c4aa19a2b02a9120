#pragma once

#include <optional>

#include "core/history/run_header.h"
#include "core/history/state.h"
#include "core/protocol/command.h"

/// The commands by which the lab carries out the faults that act on a lock's data.
namespace locklab {

/// Whether `expire` or `remove` of its owner takes the entry away.
inline bool isHitBy(FaultKind fault, const Item& entry, const RunHeader& run) {
  return !run.lock.isForeign() || fault == FaultKind::Remove || entry.lease == Lease::Ttl;
}
/// For `expire` and `remove`. It spares an entry that has meanwhile become another's, if the
/// server can check that.
Command removalOf(const Item& entry, FaultKind fault, const RunHeader& run);
/// The same for a key or a member on Redis. `key` has the run's prefix.
Command removalFromRedis(const std::string& key, Form form, std::string_view member,
                         RequestId owner, FaultKind fault, const RunHeader& run);
/// Gives the key or row that is held a fresh TTL, or with 0 none. Nothing where the server has no
/// TTLs.
std::optional<Command> expiryChangeOn(Server server, LockId lock, Duration ttl,
                                      const RunHeader& run);

}  // namespace locklab
