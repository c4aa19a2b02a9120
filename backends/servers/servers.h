#pragma once

#include <array>
#include <set>

#include "backends/servers/address.h"
#include "backends/servers/private_server.h"

namespace locklab {

/// The servers that runs use: the user's own where named, else private ones, which are started
/// when first needed and kept for later runs.
class Servers {
 public:
  explicit Servers(Addresses named) : named_(std::move(named)) {}

  /// Starts whichever of these are private and not running. Throws SystemError.
  Addresses provide(const std::set<Server>& needed);

  /// "private Redis 7.0.15", or "Redis at host:6379".
  std::string describe(Server server) const;
  /// Says that the server is silent, and what to do about it.
  std::string describeOutage(Server server, const std::string& reason) const;

 private:
  bool isNamed(Server server) const;
  std::optional<PrivateServer>& own(Server server) {
    return own_[static_cast<std::size_t>(server)];
  }

  Addresses named_;
  std::array<std::optional<PrivateServer>, serverNames.size()> own_;
};

}  // namespace locklab
