#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/scenario/scenario.h"

namespace locklab {

struct Address {
  /// For ZooKeeper, the whole of HOST:PORT[,…][/chroot]. For MySQL with no port, a socket's path.
  std::string host;
  int port = 0;
  std::string user{};
  std::string password{};
  std::string database{};

  /// Never with the password.
  std::string text() const { return port == 0 ? host : host + ":" + std::to_string(port); }
};

/// The user's own servers. One that is not named is started privately.
using NamedServers = std::map<Server, Address>;

/// Where one run's servers are.
struct Addresses {
  std::map<Server, Address> lock;
  Address stock;
  /// Of the lock's Redis, for a failover.
  Address replica;
};

/// Reads the value of --redis, --zookeeper or --mysql. Throws InputError.
Address parseAddress(Server server, const std::string& text);

}  // namespace locklab
