#include "backends/servers/servers.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "backends/system/resolver.h"
#include "core/scenario/errors.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

std::string inBrackets(const std::string& reason) {
  return reason.empty() ? "" : " (" + withoutControls(reason) + ")";
}

bool needsTheReplica(const Fault& fault) {
  return fault.kind == FaultKind::CutReplica || fault.kind == FaultKind::Failover;
}

}  // namespace

void checkHosts(Server server, const Address& address, const std::function<bool()>& wantsStop) {
  const std::string reason = checkNames(hostsOf(server, address), 3s, wantsStop);
  if (reason.empty()) return;
  throw SystemError(Error::tr("The host of {} at {} was not found{}. Check its name.",
                              productName(server), address.text(), inBrackets(reason)));
}

std::string describeOutage(Server server, const Address& address, const std::string& reason) {
  return Error::tr(
      "{} at {} does not answer{}. Check that it is running, that the address is right and that "
      "the port is not for TLS. Or leave the address out, to use a private server.",
      productName(server), address.text(), inBrackets(reason));
}

bool Servers::mayBeHit(const Scenario& scenario, const LockDesign& lock,
                       bool clicksPossible) const {
  if (!lock.server) return false;
  const bool isPrivate = lock.rule == OwnerRule::Majority || !named_.contains(*lock.server);
  const auto fault = std::ranges::find_if(scenario.faults,
                                          [](const Fault& own) { return hitsAServer(*own.kind); });
  if (fault == scenario.faults.end()) return isPrivate && clicksPossible;
  if (isPrivate) return true;
  refuse(
      fault->origins, "fault.do",
      Error::tr("{} needs a private server, and would not touch yours. Run it without your own {}.",
                nameOf(*fault->kind), productName(*lock.server)));
}

Addresses Servers::provide(const Scenario& scenario, const LockDesign& lock, bool clicksPossible,
                           const std::function<bool()>& wantsStop) {
  endRun();
  if (scenario.script && !scenario.script->mayUseOwnServers && named_.contains(*lock.server))
    throw InputError(
        Error::tr("{} is a script, and would run on your own {}. If you trust it, pass "
                  "--allow-script, or allow it in the window. Or leave the address out, to use a "
                  "private server.",
                  inQuotes(scenario.recipe), productName(*lock.server)));
  if (lock.isDriven() && named_.contains(*lock.server))
    throw InputError(Error::tr(
        "A library runs only on a private server, since its proxy needs no login. Run it without "
        "your own {}.",
        productName(*lock.server)));
  const bool hittable = mayBeHit(scenario, lock, clicksPossible);
  // A lock on the stock's own row cannot be parted from it.
  const bool shares =
      std::ranges::count(lock.servers(), scenario.store) > 0 && lock.rule != OwnerRule::RowLock;
  const bool replicated = hittable && lock.isOnOneRedis();

  // A library may do anything to its Redis.
  const bool isAtRisk = hittable || (lock.isDriven() && lock.server == Server::Redis);
  std::vector<Place> places{{scenario.store, isAtRisk && shares ? Role::Stock : Role::Main}};
  for (const Server server : lock.servers()) places.emplace_back(server, Role::Main);
  if (replicated) places.emplace_back(Server::Redis, Role::Replica);
  for (const Place& place : places) {
    if (isNamed(place.first)) checkHosts(place.first, named_.at(place.first), wantsStop);
  }
  start(places);
  // A library's keys do not have their run's prefix, so the last run's would be in its way. Its
  // scripts would change which calls it makes.
  if (lock.isDriven() && lock.server == Server::Redis)
    own_.at({Server::Redis, Role::Main}).askRedis("FLUSHALL\r\nSCRIPT FLUSH");
  // Following costs a quarter of the rate, so for a click it begins only then, in a few ms.
  if (std::ranges::any_of(scenario.faults, needsTheReplica)) bringReplicaInStep();

  Addresses addresses{.stock = addressOf(places.front())};
  for (const Server server : lock.servers())
    addresses.lock[server] = addressOf({server, Role::Main});
  if (replicated) addresses.replica = addressOf(places.back());

  std::set<std::string> names;
  for (const Place& place : places) names.insert(describe(place));
  description_ = fmt::format("{}", fmt::join(names, ", "));
  return addresses;
}

void Servers::endRun() {
  own_.erase({Server::Redis, Role::Replica});
  hasFollowed_ = failedOver_ = false;
}

void Servers::bringReplicaInStep() {
  const auto replica = own_.find({Server::Redis, Role::Replica});
  if (replica != own_.end() && !std::exchange(hasFollowed_, true))
    replica->second.follow(own_.at({Server::Redis, Role::Main}));
}

// All are launched before any is waited for, so that they start side by side.
void Servers::start(const std::vector<Place>& places) {
  std::set<Place> starting;
  for (const Place& place : places) {
    if (named_.contains(place.first) || starting.contains(place)) continue;
    if (const auto kept = own_.find(place); kept != own_.end() && kept->second.answers(1s))
      continue;
    own_.erase(place);
    own_.try_emplace(place, productOf(place.first));
    starting.insert(place);
  }
  for (const Place& place : starting) own_.at(place).waitUntilReady();
}

bool Servers::hit(FaultKind kind, Server server) {
  const auto replica = own_.find({Server::Redis, Role::Replica});
  const auto main = own_.find({server, Role::Main});
  if (named_.contains(server) || main == own_.end()) return false;
  if (kind == FaultKind::RestartServer) {
    (failedOver_ ? replica : main)->second.restart();
    return true;
  }
  if (replica == own_.end() || failedOver_) return false;
  bringReplicaInStep();
  if (kind == FaultKind::Failover) main->second.crash();
  replica->second.stopFollowing();
  failedOver_ = kind == FaultKind::Failover;
  return true;
}

Address Servers::addressOf(Place place) const {
  return named_.contains(place.first) ? named_.at(place.first) : own_.at(place).address();
}

std::string Servers::describe(Place place) const {
  if (named_.contains(place.first))
    return fmt::format("{} at {}", productName(place.first), named_.at(place.first).text());
  return fmt::format("private {} {}",
                     place.first == Server::MySql ? "MariaDB" : productName(place.first),
                     own_.at(place).version());
}

std::string Servers::describeOutage(Server server, const std::string& reason) const {
  if (isNamed(server)) return locklab::describeOutage(server, named_.at(server), reason);
  return Error::tr("The private {} server has stopped answering{}. Run again to start a new one.",
                   productName(server), inBrackets(reason)) +
         noteIfDiskIsFull();
}

}  // namespace locklab
