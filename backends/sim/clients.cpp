#include "backends/sim/clients.h"

#include <algorithm>
#include <set>

#include "backends/models/zookeeper_server.h"
#include "backends/sim/client.h"

namespace locklab::sim {
namespace {

class SubscriberClient final : public Client {
 public:
  using Client::Client;

  void send(Ticket ticket, const Command& command) override {
    if (const auto* redis = std::get_if<RedisCommand>(&command)) {
      const std::string channel{redis->words().back()};
      redis->verb() == RedisVerb::Subscribe ? void(channels_.insert(channel))
                                            : void(channels_.erase(channel));
    }
    Client::send(ticket, command);
  }

 private:
  void onDropped() override {
    if (!std::exchange(channels_, {}).empty())
      after(0s, [this] { tell({Notice::Type::SubscriptionLost}); });
  }

  std::set<std::string> channels_;
};

class MySqlClient final : public Client {
 public:
  using Client::Client;

 private:
  void onDropped() override { expire(); }

  // An idle client reads nothing, so its next statement is the one that is lost.
  void onHungUp() override {
    if (isWaiting()) drop();
  }
};

/// Keeps its session alive by pings and reconnections, and sets its watches again.
class ZooKeeperClient final : public Client {
 public:
  using Watch = ZooKeeperServer::Watch;

  ZooKeeperClient(Model& model, Link link, std::uint64_t seed, PortListener& listener)
      : Client(model, link, seed, listener),
        model_(static_cast<ModelOf<ZooKeeperServer>&>(model)) {}

  void send(Ticket ticket, const Command& command) override {
    lastSentAt_ = now();
    if (const auto* request = std::get_if<ZkRequest>(&command);
        request != nullptr && request->watches && !isExpired())
      askedFor_.push_back({ticket, request->verb, std::string{request->path}});
    Client::send(ticket, command);
  }

  void freeze(bool frozen) override {
    // The real client first looks at its clock, and gives up a long-silent socket unread.
    if (!frozen && isFrozen() && isConnected() && holdsALease() &&
        now() - lastHeardAt_ >= 2 * pingInterval())
      drop();
    Client::freeze(frozen);
    if (!frozen) after(0s, [this] { keepAlive(); });
  }

  void renewSession() override {
    if (isExpired()) known_ = {};
    Client::renewSession();
  }

  void close() override {
    if (isConnected())
      connect().send(
          [&model = model_, id = connect().id()] { model.server.closeSession(id, model); });
  }

 private:
  struct AskedFor {
    Ticket ticket;
    ZkVerb verb;
    std::string path;
  };

  /// Whether its session is part of the experiment. The others never expire.
  bool holdsALease() const {
    return link().worker != WorkerId::None && link().use == Link::Use::Lock;
  }
  Duration pingInterval() const { return model_.server.sessionTimeout() / 3; }

  void onConnected(Wire& wire) override {
    lastSentAt_ = lastHeardAt_ = now();
    wire.send([&model = model_, id = wire.id(), greeting = known_] {
      model.server.greet(id, greeting, model.clock().now(), model);
    });
  }

  void onDropped() override {
    askedFor_.clear();
    after(backOff, [this] { keepAlive(); });
  }

  void keepAlive() {
    if (!holdsALease() || isFrozen() || isExpired() || known_.session == 0) return;
    Wire& wire = connect();
    if (now() >= lastSentAt_ + pingInterval()) {
      lastSentAt_ = now();
      wire.send(
          [&model = model_, id = wire.id()] { model.server.ping(id, model.clock().now(), model); });
    }
    if (nextPingAt_ > now()) return;
    nextPingAt_ = lastSentAt_ + pingInterval();
    after(nextPingAt_ - now(), [this] { keepAlive(); });
  }

  void onAnswer(const Response& response, std::int64_t stamp) override {
    lastHeardAt_ = now();
    known_.lastSeenZxid = stamp;
    if (askedFor_.empty() || askedFor_.front().ticket != response.ticket) return;
    auto& [ticket, verb, path] = askedFor_.front();
    if (response.reply || verb == ZkVerb::Exists) {
      const bool onChildren = verb == ZkVerb::Children;
      forgetWatches(path, !onChildren, onChildren);
      known_.watches.push_back({std::move(path), onChildren       ? Watch::Type::Children
                                                 : response.reply ? Watch::Type::Data
                                                                  : Watch::Type::Existence});
    }
    askedFor_.erase(askedFor_.begin());
  }

  void onNotice(const Notice& notice) override {
    lastHeardAt_ = now();
    if (notice.type == Notice::Type::WatchFired) {
      const bool onChildren = notice.cause == WatchCause::ChildrenChanged;
      forgetWatches(notice.name, !onChildren, onChildren || notice.cause == WatchCause::Deleted);
    } else if (notice.type == Notice::Type::SessionOpened) {
      known_.session = notice.session;
      keepAlive();
    } else if (notice.type == Notice::Type::SessionLost) {
      expire();
      drop();
    }
    if (holdsALease() || notice.type == Notice::Type::WatchFired) tell(notice);
  }

  void forgetWatches(std::string_view path, bool onData, bool onChildren) {
    std::erase_if(known_.watches, [&](const Watch& watch) {
      return watch.path == path && (watch.type == Watch::Type::Children ? onChildren : onData);
    });
  }

  ModelOf<ZooKeeperServer>& model_;
  ZooKeeperServer::Greeting known_;
  /// Watches that will be set once their calls are answered.
  std::vector<AskedFor> askedFor_;
  Time lastSentAt_{};
  Time lastHeardAt_{};
  Time nextPingAt_{};
};

}  // namespace

std::unique_ptr<Port> openClient(Model& model, Link link, std::uint64_t seed,
                                 PortListener& listener) {
  if (link.use == Link::Use::Channel)
    return std::make_unique<SubscriberClient>(model, link, seed, listener);
  if (link.server == Server::MySql)
    return std::make_unique<MySqlClient>(model, link, seed, listener);
  if (link.server == Server::ZooKeeper)
    return std::make_unique<ZooKeeperClient>(model, link, seed, listener);
  return std::make_unique<Client>(model, link, seed, listener);
}

}  // namespace locklab::sim
