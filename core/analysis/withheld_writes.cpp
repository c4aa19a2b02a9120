#include "core/analysis/withheld_writes.h"

#include <algorithm>

namespace locklab {

WithheldWrites::WithheldWrites(const RunHeader& header)
    : isSimulated_(header.engine == "sim"), writes_(header.scenario.workerCount) {}

void WithheldWrites::add(const Event& event, const State& state, const Scenario& scenario) {
  if (!state.has(event.worker)) return;
  Write& write = writes_[indexOf(event.worker)];
  const WorkerState& worker = state[event.worker];
  // A worker's latency comes before its call is sent.
  const auto latency = [&] {
    return write.latencyUs ? 1us * *write.latencyUs : scenario.workloadOf(event.worker).latency;
  };
  const auto hasLeft = [&] { return !write.isHeld && event.at >= write.calledAt + latency(); };
  const auto isStopped = [&] {
    return worker.health == Health::Paused || contains(worker.cutFrom, worker.server);
  };

  switch (event.kind) {
    case Kind::Called:
      if (event.detail != 0) break;
      write = {.calledAt = event.at,
               .latencyUs = worker.latencyUs,
               .step = event.step,
               .isOpen = writesStock(event),
               .isHeld = isStopped(),
               .isDying = write.isDying};
      break;
    case Kind::CutOff:
    case Kind::Paused:
    case Kind::Resumed:
      if (!write.isOpen || hasLeft()) break;
      if (write.isHeld) write.heldUntil = event.at;
      write.isHeld = isStopped();
      break;
    case Kind::Disconnected: noteLoss(write, event); break;
    case Kind::Answered:
      if (!writesStock(event)) break;
      write.isOpen = false;
      // The news of a lost call has a latency too, in which a partition may heal.
      write.isHeld =
          write.isHeld || write.isLost ||
          (event.as<Status>() == Status::Unanswered
               ? (isSimulated_ || write.isDying) && !hasLeft()
               : event.as<Status>() == Status::ConnectionLost &&
                     write.latencyUs == worker.latencyUs && event.at - latency() < write.heldUntil);
      break;
    case Kind::FaultFired: noteFault(event, scenario); break;
    case Kind::Died:
      write.isDying = false;
      losses_.erase(event.worker);
      break;
    default: break;
  }
}

void WithheldWrites::noteFault(const Event& event, const Scenario& scenario) {
  const Fault fault = faultIn(event);
  // A process runs on for a moment after the lab has signalled it.
  if ((fault.kind == FaultKind::Kill || fault.kind == FaultKind::Abandon) &&
      scenario.processes == 0)
    writes_[indexOf(event.worker)].isDying = true;
  if (losesACall(*fault.kind)) losses_.emplace(event.worker, fault);
}

// A lost call drops only its own connection. A write's is the stock's, or for a commit MySQL's
// lock's.
void WithheldWrites::noteLoss(Write& write, const Event& disconnected) {
  const auto dropped = static_cast<ServerSet>(disconnected.value);
  if (dropped != ServerSet::None && dropped != (ServerSet::None | Server::MySql)) return;
  const auto [first, last] = losses_.equal_range(disconnected.worker);
  const auto loss = std::find_if(
      first, last, [&](const auto& armed) { return armed.second.before == write.step; });
  if (loss == last) return;
  write.isLost = write.isOpen && loss->second.kind == FaultKind::LoseRequest;
  losses_.erase(loss);
}

}  // namespace locklab
