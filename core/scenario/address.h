#pragma once

#include <map>
#include <string>

#include "core/scenario/scenario.h"

namespace locklab {

/// Where a server is, and how to log in.
struct Address {
  /// For ZooKeeper, the whole of HOST:PORT[,…][/chroot]. For MySQL with no port, a socket's path.
  std::string host;
  int port = 0;
  std::string user{};
  std::string password{};
  /// For Redis, a number.
  std::string database{};
  /// The lab has started it, so nobody else is to use it.
  bool isPrivate = false;
  /// Where a private server keeps its files.
  std::string folder{};

  /// Never with the password.
  std::string text() const { return port == 0 ? host : host + ":" + std::to_string(port); }
};

/// The user's own servers. One that is not named is started privately.
using NamedServers = std::map<Server, Address>;

inline constexpr std::array nameableServers{Server::Redis, Server::ZooKeeper, Server::MySql};

/// How the address of this server is written.
constexpr std::string_view addressForm(Server server) {
  return server == Server::Redis       ? "redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]"
         : server == Server::ZooKeeper ? "[USER:PASSWORD@]HOST:PORT[,...][/chroot]"
                                       : "mysql://[USER[:PASSWORD]@]HOST[:PORT]/DATABASE";
}

/// Where one run's servers are.
struct Addresses {
  std::map<Server, Address> lock;
  Address stock;
  /// Of the lock's Redis, for a failover.
  Address replica;
};

}  // namespace locklab
