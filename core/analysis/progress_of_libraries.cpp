// The part of ProgressCheck for drivers. A library's waiting cannot be seen, and its pings and
// polls never stop. It is stuck once no entry has come or gone for a whole lease, and none is due
// to.

#include <algorithm>

#include "core/analysis/progress_check.h"

namespace locklab {

bool ProgressCheck::isChangeOfALibrary(const Event& event) const {
  switch (event.kind) {
    case Kind::Called:
    case Kind::Answered: return isOfTheSale(event) && event.as<Status>() != Status::Unanswered;
    case Kind::Slept: return !waiters_[indexOf(event.worker)].hasWaited;
    case Kind::Printed:
    case Kind::WatchSet:
    case Kind::WatchFired:
    case Kind::EntryRenewed:
    case Kind::DataSet:
    case Kind::DataRemoved:
    case Kind::Heartbeat:
    case Kind::Surveyed:
    case Kind::StockSeen:
    case Kind::FaultMissed:
    case Kind::RunEnded: return false;
    default: return true;
  }
}

bool ProgressCheck::waitsForItsLibrary(const WorkerState& worker) {
  return worker.phase == Phase::Waiting || worker.phase == Phase::Releasing;
}

// It has outlived a whole lease in which nothing else has happened.
bool ProgressCheck::isKeptAliveByALibrary(const Item& item) const {
  return lock_.isDriven() && item.lease == Lease::Ttl && item.ttlSetAt - item.ttl > quietSince_;
}

Time ProgressCheck::endOfBenefitOfDoubt(WorkerId id, const State& state) const {
  // ZooKeeper's Java client takes up to 2 s to reconnect, however short its session.
  constexpr Duration shortestQuiet = 3s;
  constexpr Duration lateExpiry = 500ms;
  constexpr int legsOfALongTry = 16;
  const WorkerState& worker = state[id];
  const Workload workload = scenario_.workloadOf(id);
  const Duration lease = lock_.server == Server::ZooKeeper
                             ? std::max(worker.sessionTimeout, scenario_.session)
                             : std::max(workload.ttl, scenario_.ttl);
  const Duration latency = worker.latencyUs ? 1us * *worker.latencyUs : workload.latency;
  const std::optional<Time>& deadline = waiters_[indexOf(id)].deadline;
  return std::max(quietSince_, worker.phase == Phase::Waiting ? deadline.value_or(0s) : 0s) +
         std::max(lease + lateExpiry, shortestQuiet) + legsOfALongTry * latency + workload.gap;
}

}  // namespace locklab
