#include "backends/workers/live_host.h"

#include "backends/workers/ports.h"

namespace locklab {

std::unique_ptr<Port> LiveHost::connect(Link link, PortListener& listener) {
  if (link.use == Link::Use::Process) return run_.processLocks().open(loop_, listener);
  const RunHeader& header = run_.header();
  const bool forStock = link.use == Link::Use::Stock;
  const auto address = [this, forStock, server = link.server]() -> const Address& {
    return forStock ? run_.addresses().stock : run_.lockAddress(server);
  };
  // Only a session that holds a worker's lock is part of the experiment.
  const WorkerId owner = forStock ? WorkerId::None : link.worker;
  return openPort(
      loop_, productOf(link.server),
      {.address = address,
       .keyPrefix = prefixOn(link.server, header.runId),
       .sessionTimeout = link.worker == WorkerId::None ? heartbeatGrace
                         : forStock                    ? 30s
                                                       : header.scenario.session,
       .inTransactions = owner != WorkerId::None && header.lock.rule == OwnerRule::RowLock,
       .sessions = run_.sessions(),
       .owner = owner,
       .signsCalls =
           (link.use == Link::Use::Lock || link.use == Link::Use::Renewal) && address().isPrivate},
      listener);
}

}  // namespace locklab
