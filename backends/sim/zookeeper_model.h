#pragma once

#include <map>

#include "backends/sim/wire.h"

namespace locklab::sim {

/// One ZooKeeper server. Sessions and znodes outlive a restart; watches belong to connections.
class ZooKeeperModel final : public Model {
 public:
  struct Watch {
    Name node;
    bool existed = true;
  };
  /// What a client says as it connects.
  struct Greeting {
    /// 0 for a new one.
    std::int64_t session = 0;
    std::int64_t lastSeenZxid = 0;
    std::vector<Watch> watches;
  };

  ZooKeeperModel(Clock& clock, Duration sessionTimeout) : Model(clock), timeout_(sessionTimeout) {}

  std::unique_ptr<Port> open(Link link, std::uint64_t seed, PortListener& listener) override;
  void restart() override;

  Duration sessionTimeout() const { return timeout_; }
  /// Answers with SessionOpened, whose `sequence` is the session; Heartbeat; or SessionLost.
  void greet(Wire& wire, const Greeting& greeting);
  void ping(Wire& wire);
  void closeSession(Wire& wire);

  /// The name by which a watch knows the node.
  static Name pathOf(const Name& name) {
    return name.object == Object::Place ? name : Name{name.object};
  }

 private:
  struct Node {
    Name path;
    std::string content;
    /// 0 unless it is ephemeral.
    std::int64_t session = 0;
    std::int64_t created = 0;
    std::int64_t changed = 0;
  };
  struct Session {
    WorkerId owner;
    Time lastHeard;
    Wire* wire;
  };
  using Place = std::pair<Object, std::int32_t>;
  static Place placeOf(const Name& name) { return {name.object, pathOf(name).sequence}; }

  void serve(Wire& wire, const Request& request) override;
  void forget(Wire& wire) override;
  std::int64_t stamp() const override { return zxid_; }

  /// The wire's session, or 0.
  std::int64_t hearFrom(const Wire& wire);
  void expireIfSilent(std::int64_t session);
  void end(std::int64_t session);

  Node* find(const Name& name);
  Reply carryOut(Wire& wire, std::int64_t session, const Call& call);
  std::shared_ptr<const Enclosure> listing();
  Reply create(const Call& call, std::int64_t session);
  Reply passFence(Node& node, const Call& call);
  void write(Node& node, std::string content);
  void remove(Name path);
  bool hasChildren(Object parent) const;
  void watch(Wire& wire, const Name& node);
  void fire(const Name& path, WatchCause cause);

  Duration timeout_;
  std::map<Place, Node> nodes_;
  /// Null once a node has come or gone.
  std::shared_ptr<const Enclosure> listing_;
  std::map<std::int64_t, Session> sessions_;
  /// Only ever looked up, since the order of addresses differs from run to run.
  std::map<const Wire*, std::int64_t> sessionOf_;
  std::vector<std::pair<Name, Wire*>> watches_;
  std::int64_t zxid_ = 0;
  std::int32_t lastSession_ = 0;
  std::int32_t nextSequence_ = 0;
};

/// Whether the link's session is part of the experiment. The others never expire.
inline bool holdsALease(const Link& link) {
  return link.worker != WorkerId::None && link.use == Link::Use::Lock;
}

}  // namespace locklab::sim
