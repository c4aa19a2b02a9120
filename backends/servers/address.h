#pragma once

#include <optional>
#include <string>

namespace locklab {

struct RedisAddress {
  std::string host;
  int port = 0;

  std::string text() const { return host + ":" + std::to_string(port); }
};

/// Where the servers are. One that is not named is started privately.
struct Addresses {
  std::optional<RedisAddress> redis;
  /// HOST:PORT[,…][/chroot]
  std::optional<std::string> zooKeeper;
};

/// Reads redis://HOST[:PORT]. Throws InputError.
RedisAddress parseRedisUrl(const std::string& url);
/// Checks HOST:PORT[,…][/chroot] and returns it as the client wants it. Throws InputError.
std::string parseZooKeeperAddress(const std::string& address);

}  // namespace locklab
