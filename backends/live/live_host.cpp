#include "backends/live/live_host.h"

#include "backends/redis/redis_port.h"
#include "backends/zookeeper/zookeeper_port.h"

namespace locklab {

std::unique_ptr<Port> LiveHost::connect(Server server, WorkerId lockOf, PortListener& listener) {
  const RunHeader& header = run_.header();
  if (server == Server::Redis) {
    const RedisAddress& address = *run_.addresses().redis;
    return openRedis(loop_, address.host, address.port, header.runId, listener);
  }
  // Only a session that holds a lock is part of the experiment.
  const Duration timeout = lockOf == WorkerId::None ? 30s : header.scenario.session;
  return openZooKeeper(
      loop_, {*run_.addresses().zooKeeper, header.runId, timeout, run_.sessions(), lockOf},
      listener);
}

}  // namespace locklab
