#include "core/analysis/wait_graph.h"

#include <algorithm>
#include <unordered_map>

namespace locklab {

std::vector<WorkerId> WaitGraph::cycleThrough(WorkerId start) const {
  if (!state_[start].isBlocked || state_[start].holds.empty()) return {};
  std::unordered_map<WorkerId, WorkerId> reachedFrom;
  std::vector<WorkerId> reached{start};
  std::vector<WorkerId> blockers;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    blockers.clear();
    if (!addBlockers(reached[next], blockers)) return {};
    for (const WorkerId blocker : blockers) {
      if (reachedFrom.emplace(blocker, reached[next]).second && blocker != start)
        reached.push_back(blocker);
    }
    // One holder keeps a mutex shut, but any one of them can open a semaphore.
    if (state_.permits == 1 && reachedFrom.contains(start)) break;
  }
  if (!reachedFrom.contains(start)) return {};
  std::vector<WorkerId> cycle;
  for (WorkerId id = reachedFrom[start]; id != start; id = reachedFrom[id]) cycle.push_back(id);
  cycle.push_back(start);
  std::ranges::reverse(cycle);
  return cycle;
}

bool WaitGraph::addBlockers(WorkerId waiter, std::vector<WorkerId>& blockers) const {
  const WorkerState& worker = state_[waiter];
  const bool shares = lock_.sharesReads && worker.mode == Mode::Read;
  std::int32_t held = 0;
  for (const Holder& holder : state_[worker.lock].holders) {
    // The call that takes MySQL's lock again blocks like any other, and is answered at once.
    const bool reenters = holder.worker == waiter && lock_.isDatabaseLock();
    const bool isAnotherMutex =
        !lock_.server && !logs_.scenario().inSameProcess(holder.worker, waiter);
    if (!state_[holder.worker].isBlocked || reenters || isAnotherMutex ||
        (shares && holder.mode == Mode::Read))
      continue;
    const std::int32_t holds = backedHolds(holder.worker, worker.lock);
    if (holds > 0) blockers.push_back(holder.worker);
    held += holds;
  }
  if (shares && state_[worker.lock].writers == 0 && !lock_.isForeign()) {
    if (const WorkerId writer = writerAheadOf(waiter); writer != WorkerId::None)
      blockers.push_back(writer);
  }
  return state_.permits == 1 || held >= state_.permits;
}

std::int32_t WaitGraph::backedHolds(WorkerId holder, LockId lock) const {
  std::int32_t backed = 0;
  for (const Hold& hold : state_[holder].holds) {
    if (hold.lock != lock) continue;
    const TakeLog* take = logs_[holder].takeWith({holder, hold.take});
    const bool isLost = take != nullptr && take->lost;
    // A take that re-enters stands and falls with the first.
    if (lock_.isDriven() ? state_.permits == 1 : lock_.renews || lock_.isDatabaseLock())
      return isLost ? 0 : 1;
    backed += isLost ? 0 : 1;
  }
  return backed;
}

WorkerId WaitGraph::writerAheadOf(WorkerId reader) const {
  const LockState& lock = state_.lockOf(reader);
  WorkerId writer = WorkerId::None;
  for (const Item& place : lock_.rule == OwnerRule::LowestSequence ? lock.entries : lock.data) {
    if (!state_.has(place.owner())) continue;
    const WorkerState& owner = state_[place.owner()];
    if (place.id.request.serial != owner.take) continue;
    if (place.owner() == reader) return writer;
    if (writer == WorkerId::None && owner.mode == Mode::Write && owner.isBlocked)
      writer = place.owner();
  }
  return WorkerId::None;
}

}  // namespace locklab
