#include "backends/live/live_host.h"

#include "backends/mysql/mysql_port.h"
#include "backends/redis/redis_port.h"
#include "backends/zookeeper/zookeeper_port.h"

namespace locklab {

std::unique_ptr<Port> LiveHost::connect(Link link, PortListener& listener) {
  if (link.use == Link::Use::Process) return run_.processLocks().open(loop_, listener);
  const RunHeader& header = run_.header();
  const bool forStock = link.use == Link::Use::Stock;
  const Address& address =
      forStock ? run_.addresses().stock : run_.addresses().lock.at(link.server);
  // Only a session that holds a worker's lock is part of the experiment.
  const WorkerId owner = forStock ? WorkerId::None : link.worker;

  if (link.server == Server::ZooKeeper) {
    const Duration timeout = owner == WorkerId::None ? 30s : header.scenario.session;
    return openZooKeeper(loop_, {address.host, header.runId, timeout, run_.sessions(), owner},
                         listener);
  }
  if (link.server == Server::MySql) {
    const bool inTransactions = owner != WorkerId::None && header.lock.rule == OwnerRule::RowLock;
    return openMySql(loop_, {address, header.runId, inTransactions, run_.sessions(), owner},
                     listener);
  }
  const auto locate = [this, forStock, &address] {
    const Address& now = !forStock && run_.failedOver() ? run_.addresses().replica : address;
    return std::pair{now.host, now.port};
  };
  return openRedis(loop_, locate, header.runId, listener);
}

}  // namespace locklab
