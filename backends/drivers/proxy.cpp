#include "backends/drivers/proxy.h"

#include <fmt/format.h>

#include "backends/system/loopback.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

// Redisson opens 25.
constexpr std::size_t mostConnections = 128;

// A Unix socket saves about as much time as Redis spends on telling the lab of each change.
Descriptor connectTo(Server server, const Address& address) {
  if (server == Server::Redis) return connectInFolder(address.folder);
  const std::string port = address.host.substr(address.host.rfind(':') + 1);
  return connectToLoopback(static_cast<int>(parseInteger(port).value_or(0)));
}

}  // namespace

Proxy::Proxy(EventLoop& loop, Traffic& traffic, Server server, WorkerId worker,
             std::function<const Address&()> address)
    : loop_(loop),
      traffic_(traffic),
      server_(server),
      worker_(worker),
      serversAddress_(std::move(address)),
      listener_(listenOnLoopback()),
      watch_(loop, [this](SocketWatch::Ready) { accept(); }) {
  watch_.await(listener_.number(), SocketWatch::Ready::ToRead);
}

std::string Proxy::address() const {
  return fmt::format("{}:{}", loopback, portOf(listener_));
}

void Proxy::accept() {
  relays_.remove_if([](const Relay& relay) { return relay.isOver(); });
  watch_.await(listener_.number(), SocketWatch::Ready::ToRead);
  Descriptor client = acceptOwnUser(listener_);
  if (client.number() < 0) return;
  if (relays_.size() == mostConnections)
    throw SystemError(Error::tr("Worker {}'s library has opened more than {} connections.",
                                number(worker_), mostConnections));
  relays_.emplace_back(loop_, traffic_, std::move(client),
                       server_ == Server::Redis ? wire::decodeRedis(serversAddress_(), worker_)
                                                : wire::decodeZooKeeper(serversAddress_()),
                       [this] { return connectTo(server_, serversAddress_()); });
}

void Proxy::wake() {
  for (Relay& relay : relays_) relay.wake();
}

void Proxy::dropAll() {
  for (Relay& relay : relays_) relay.close();
}

}  // namespace locklab
