#include "core/analysis/stall_meter.h"

namespace locklab {

void StallMeter::add(const Event& event, const State& state) {
  if (event.kind == Kind::Called || event.kind == Kind::Answered || event.kind == Kind::Slept ||
      isAboutAnItem(event.kind) || !state.has(event.worker))
    return;
  const WorkerState& worker = state[event.worker];
  const bool waits = worker.phase == Phase::Waiting && worker.health == Health::Running;
  const std::optional<LockId> before = std::exchange(
      waitsFor_[indexOf(event.worker)], waits ? std::optional{worker.lock} : std::nullopt);
  if (waits) ++locks_[indexOf(worker.lock)].waiters;
  if (before) {
    --locks_[indexOf(*before)].waiters;
    look(*before, event.at, state);
  }
  look(event.lock, event.at, state);
  for (std::size_t i = 0; dropsHolds(event.kind) && i < locks_.size(); ++i)
    look(lockAt(i), event.at, state);
}

void StallMeter::look(LockId id, Time now, const State& state) {
  Lock& lock = locks_[indexOf(id)];
  const bool isStalled = lock.waiters > 0 && state[id].holders.empty();
  if (isStalled == lock.stalledSince.has_value()) return;
  if (!isStalled) longest_ = std::max(longest_, now - *lock.stalledSince);
  lock.stalledSince = isStalled ? std::optional{now} : std::nullopt;
}

Duration StallMeter::longestUntil(Time end) const {
  Duration longest = longest_;
  for (const Lock& lock : locks_)
    longest = std::max(longest, end - lock.stalledSince.value_or(end));
  return longest;
}

}  // namespace locklab
