#pragma once

#include <map>
#include <string>
#include <vector>

#include "backends/models/outbox.h"
#include "core/models/znode_tree.h"

namespace locklab::sim {

/// One ZooKeeper server. Sessions and znodes outlive a restart; watches belong to connections.
/// Only the sessions of workers' locks expire.
class ZooKeeperServer {
 public:
  struct Watch {
    enum class Type : std::uint8_t { Data, Existence, Children };

    std::string path;
    Type type;
  };
  /// What a client says as it connects.
  struct Greeting {
    /// 0 for a new one.
    ClientId session = 0;
    std::int64_t lastSeenZxid = 0;
    std::vector<Watch> watches;
  };

  explicit ZooKeeperServer(Duration sessionTimeout) : timeout_(sessionTimeout) {}

  /// Answers with SessionOpened, Heartbeat or SessionLost.
  void greet(ClientId client, const Greeting& greeting, Time now, Outbox& outbox);
  void ping(ClientId client, Time now, Outbox& outbox);
  void closeSession(ClientId client, Outbox& outbox) { end(sessionOf_.at(client), outbox); }

  void serve(Caller caller, const Command& command, Time now, Outbox& outbox);
  void disconnect(ClientId client, Outbox& outbox);
  /// `advance` has nothing to do before this.
  Time nextDue() const { return nextDue_; }
  /// Expires the sessions that have been silent too long.
  void advance(Time now, Outbox& outbox);
  /// Every connection has been dropped.
  void restart(Time now, Outbox& outbox);

  Duration sessionTimeout() const { return timeout_; }
  std::int64_t zxid() const { return tree_.zxid(); }
  void forgetZxids() { tree_.forgetZxids(); }

  auto fields() const { return std::tie(tree_, sessions_, dataWatches_, childWatches_); }

 private:
  struct Session {
    auto fields() const { return std::tie(lastHeard, client); }

    Time lastHeard;
    /// 0 while it has no connection.
    ClientId client;
  };
  /// In the order in which they were set.
  using Watchers = ByText<std::vector<ClientId>>;

  ClientId hearFrom(ClientId client, Time now);
  void setAgain(ClientId client, const Watch& watch, std::int64_t lastSeenZxid, Outbox& outbox);
  void end(ClientId session, Outbox& outbox);
  void hangUp(ClientId client, Outbox& outbox);
  void report(ClientId author, Removal cause, Outbox& outbox);

  Duration timeout_;
  ZnodeTree tree_;
  /// A session has the id of the connection that opened it.
  std::map<ClientId, Session> sessions_;
  std::unordered_map<ClientId, ClientId> sessionOf_;
  Watchers dataWatches_;
  Watchers childWatches_;
  /// Connections that have dropped, and whose watches are still listed.
  std::size_t goneSinceSweep_ = 0;
  Time nextDue_ = Time::max();
};

}  // namespace locklab::sim
