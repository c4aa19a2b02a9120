#pragma once

#include <functional>

#include "backends/servers/address.h"
#include "backends/servers/private_server.h"
#include "core/history/run_header.h"

namespace locklab {

/// Throws SystemError if none of the address's hosts can be looked up.
void checkHosts(Server server, const Address& address, const std::function<bool()>& wantsStop);
/// Says that the user's server is silent, and what to do about it.
std::string describeOutage(Server server, const Address& address, const std::string& reason);

/// The servers that runs use: the user's own where named, else private ones, which are started
/// when first needed and kept for later runs.
class Servers {
 public:
  explicit Servers(NamedServers named) : named_(std::move(named)) {}

  void setNamed(NamedServers named) { named_ = std::move(named); }
  bool isNamed(Server server) const { return named_.contains(server); }

  /// Starts what the run needs. If its lock's server may be hit, by the scenario or by a click,
  /// the stock gets a server of its own and Redis a replica. Throws InputError and SystemError.
  Addresses provide(const Scenario& scenario, const LockDesign& lock, bool clicksPossible,
                    const std::function<bool()>& wantsStop);
  /// Stops the replica, which the next run would have to undo.
  void endRun();

  /// False if the server is not the lab's to hit, or has already been replaced.
  bool hit(FaultKind kind, Server server);

  /// Of the last `provide`: "private Redis 7.0.15, ZooKeeper at host:2181".
  const std::string& description() const { return description_; }
  /// Says that the server is silent, and what to do about it.
  std::string describeOutage(Server server, const std::string& reason) const;

 private:
  enum class Role : std::uint8_t { Main, Stock, Replica };
  using Place = std::pair<Server, Role>;

  bool mayBeHit(const Scenario& scenario, const LockDesign& lock, bool clicksPossible) const;
  void start(const std::vector<Place>& places);
  /// Once in a run, so that a replica that was cut stays behind.
  void bringReplicaInStep();
  Address addressOf(Place place) const;
  std::string describe(Place place) const;

  NamedServers named_;
  std::map<Place, PrivateServer> own_;
  std::string description_;
  bool hasFollowed_ = false;
  bool failedOver_ = false;
};

}  // namespace locklab
