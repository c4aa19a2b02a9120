#include <utility>

#include "backends/sim/client.h"
#include "backends/sim/zookeeper_model.h"

namespace locklab::sim {
namespace {

/// Keeps its session alive by pings and reconnections, and sets its watches again.
class ZooKeeperClient final : public Client {
 public:
  ZooKeeperClient(ZooKeeperModel& server, Link link, std::uint64_t seed, PortListener& listener)
      : Client(server, link, seed, listener), server_(server) {}

  void send(Ticket ticket, const Call& call) override {
    lastSentAt_ = now();
    Client::send(ticket, call);
  }

  void freeze(bool frozen) override {
    // The real client first looks at its clock, and gives up a long-silent socket unread.
    if (!frozen && isFrozen() && isConnected() && holdsALease(link()) &&
        now() - lastHeardAt_ >= server_.sessionTimeout() * 2 / 3)
      drop();
    Client::freeze(frozen);
    if (!frozen) after(0s, [this] { keepAlive(); });
  }

  void renewSession() override {
    if (isExpired()) known_ = {};
    Client::renewSession();
  }

  void close() override {
    if (!isConnected()) return;
    Wire& wire = connect();
    wire.send([&server = server_, &wire] { server.closeSession(wire); });
  }

 private:
  Duration pingInterval() const { return server_.sessionTimeout() / 3; }

  void onConnected(Wire& wire) override {
    lastSentAt_ = lastHeardAt_ = now();
    wire.send([&server = server_, &wire, greeting = known_] { server.greet(wire, greeting); });
  }

  void onDropped() override {
    after(backOff, [this] { keepAlive(); });
  }

  void keepAlive() {
    if (!holdsALease(link()) || isFrozen() || isExpired() || known_.session == 0) return;
    Wire& wire = connect();
    if (now() >= lastSentAt_ + pingInterval()) {
      lastSentAt_ = now();
      wire.send([&server = server_, &wire] { server.ping(wire); });
    }
    if (nextPingAt_ > now()) return;
    nextPingAt_ = lastSentAt_ + pingInterval();
    after(nextPingAt_ - now(), [this] { keepAlive(); });
  }

  void onAnswer(const Call& call, const Reply& reply, std::int64_t stamp) override {
    lastHeardAt_ = now();
    known_.lastSeenZxid = stamp;
    if (call.op != Op::ZkWatchExists && (call.op != Op::ZkWatch || !reply.ok())) return;
    const Name path = ZooKeeperModel::pathOf(call.name);
    forgetWatch(path);
    known_.watches.push_back({path, reply.ok()});
  }

  void onNotice(const Event& notice, std::int64_t /*stamp*/) override {
    lastHeardAt_ = now();
    Event told = notice;
    if (notice.kind == Kind::WatchFired) {
      forgetWatch(notice.name());
    } else if (notice.kind == Kind::SessionOpened) {
      known_.session = std::exchange(told.sequence, 0);
      keepAlive();
    } else if (notice.kind == Kind::SessionLost) {
      expire();
      drop();
    }
    if (holdsALease(link()) || notice.kind == Kind::WatchFired) tell(told);
  }

  void forgetWatch(const Name& path) {
    std::erase_if(known_.watches, [&](const auto& watch) { return watch.node == path; });
  }

  ZooKeeperModel& server_;
  ZooKeeperModel::Greeting known_;
  Time lastSentAt_{};
  Time lastHeardAt_{};
  Time nextPingAt_{};
};

}  // namespace

std::unique_ptr<Port> ZooKeeperModel::open(Link link, std::uint64_t seed, PortListener& listener) {
  return std::make_unique<ZooKeeperClient>(*this, link, seed, listener);
}

}  // namespace locklab::sim
