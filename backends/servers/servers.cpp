#include "backends/servers/servers.h"

#include <fmt/core.h>

#include "backends/system/loopback.h"

namespace locklab {

bool Servers::isNamed(Server server) const {
  return server == Server::Redis ? named_.redis.has_value() : named_.zooKeeper.has_value();
}

Addresses Servers::provide(const std::set<Server>& needed) {
  // All are launched before any is waited for, so that they start side by side.
  std::vector<Server> starting;
  for (const Server server : needed) {
    if (isNamed(server) || (own(server) && own(server)->answers(1s))) continue;
    own(server).emplace(server);
    starting.push_back(server);
  }
  for (const Server server : starting) own(server)->waitUntilReady();

  Addresses addresses = named_;
  if (const auto& redis = own(Server::Redis)) {
    addresses.redis = RedisAddress{std::string{loopback}, redis->port()};
  }
  if (const auto& zooKeeper = own(Server::ZooKeeper)) {
    addresses.zooKeeper = fmt::format("{}:{}", loopback, zooKeeper->port());
  }
  return addresses;
}

std::string Servers::describe(Server server) const {
  if (!isNamed(server)) {
    return fmt::format("private {} {}", productName(server),
                       own_[static_cast<std::size_t>(server)]->version());
  }
  return fmt::format("{} at {}", productName(server),
                     server == Server::Redis ? named_.redis->text() : *named_.zooKeeper);
}

std::string Servers::describeOutage(Server server, const std::string& reason) const {
  const std::string why = reason.empty() ? "" : " (" + reason + ")";
  if (!isNamed(server)) {
    return fmt::format(
        "The private {} server has stopped answering{}. Run again to start a new one.",
        productName(server), why);
  }
  return fmt::format(
      "{} does not answer{}. Check that it is running and that the address is right, or leave out "
      "--{} to use a private server.",
      describe(server), why, nameOf(server));
}

}  // namespace locklab
