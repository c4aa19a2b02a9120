#include "backends/workers/ports.h"

#include "backends/mysql/mysql_port.h"
#include "backends/redis/redis_port.h"
#include "backends/zookeeper/zookeeper_port.h"

namespace locklab {

std::unique_ptr<Port> openPort(EventLoop& loop, Server server, PortSettings settings,
                               PortListener& listener) {
  const auto open = server == Server::ZooKeeper ? openZooKeeper
                    : server == Server::MySql   ? openMySql
                                                : openRedis;
  return open(loop, std::move(settings), listener);
}

}  // namespace locklab
