#pragma once

#include <list>

#include "backends/drivers/relay.h"

namespace locklab {

/// What one worker's library takes for its server. It needs no login, and so listens on loopback
/// and accepts only processes of this user.
class Proxy {
 public:
  /// `address` is asked for each connection, since a failover moves the server. It must be private.
  Proxy(EventLoop& loop, Traffic& traffic, Server server, WorkerId worker,
        std::function<const Address&()> address);
  ~Proxy() { watch_.forget(); }

  /// HOST:PORT.
  std::string address() const;
  void wake();
  void dropAll();

 private:
  void accept();

  EventLoop& loop_;
  Traffic& traffic_;
  Server server_;
  WorkerId worker_;
  std::function<const Address&()> serversAddress_;
  Descriptor listener_;
  SocketWatch watch_;
  std::list<Relay> relays_;
};

}  // namespace locklab
