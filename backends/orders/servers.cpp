#include "backends/orders/servers.h"

#include <algorithm>

#include "core/models/digest.h"
#include "core/run/fault_commands.h"
#include "core/runtime/stock_commands.h"

namespace locklab::orders {

using sim::ClientId;
using sim::RedisServer;
using sim::workerOf;
using sim::ZooKeeperServer;

/// Carries one errand out on a copy of a server, and notes what the workers hear of it.
class Servers::Clerk final : sim::Outbox {
 public:
  Clerk(const Servers& servers, ServerData given)
      : data(std::move(given)), run_(servers.run_), names_(servers.names_) {}

  void carryOut(const Errand& errand) {
    const WorkerId worker = workerOf(errand.client);
    switch (errand.type) {
      case Errand::Type::Call: return call(errand.client, errand.command);
      case Errand::Type::Drop: return disconnect(errand.client);
      case Errand::Type::Leave: return leave(worker);
      case Errand::Type::EndLease: return endLease(worker);
      case Errand::Type::EndWait:
        disconnect(errand.client);
        return answer({errand.client}, {Status::Refused, RedisAnswer{}});
      case Errand::Type::PassTime:
        // A session is kept alive by pings, and ends only by a move of its own.
        if (auto* redis = std::get_if<RedisServer>(&data.model))
          redis->advance(data.now += errand.time, *this);
    }
  }

  void call(ClientId client, const Command& command) {
    auto* zooKeeper = std::get_if<ZooKeeperServer>(&data.model);
    if (zooKeeper != nullptr && !std::ranges::contains(data.clients, client)) {
      data.clients.insert(std::ranges::lower_bound(data.clients, client), client);
      zooKeeper->greet(client, {}, data.now, *this);
    }
    std::visit([&](auto& model) { model.serve({client}, command, data.now, *this); }, data.model);
  }

  ServerData data;
  std::vector<std::pair<WorkerId, Input>> told;
  /// Of the values that have been written.
  std::size_t bytes = 0;

 private:
  void disconnect(ClientId client) {
    std::visit([&](auto& model) { model.disconnect(client, *this); }, data.model);
  }

  void leave(WorkerId worker) {
    if (std::holds_alternative<RedisServer>(data.model)) {
      disconnect(clientOf(worker));
      return disconnect(clientOf(worker, Link::Use::Channel));
    }
    const auto own = std::ranges::find(data.clients, worker, workerOf);
    if (own == data.clients.end()) return;
    const ClientId client = *own;
    data.clients.erase(own);
    disconnect(client);
    // A session with no nodes can no longer matter.
    const auto ownerOf = [](const Belonging& item) { return item.owner.worker; };
    if (!std::ranges::contains(data.belongings, worker, ownerOf)) endLease(worker);
  }

  void endLease(WorkerId worker) {
    const ClientId lab = clientOf(WorkerId::None);
    if (std::holds_alternative<ZooKeeperServer>(data.model)) return call(lab, EndSession{worker});
    for (const Belonging& item : std::vector{data.belongings}) {
      if (item.isLeased && item.owner.worker == worker)
        call(lab, removalFromRedis(item.key, item.form, item.member, item.owner, FaultKind::Expire,
                                   run_));
    }
  }

  void post(ClientId client, auto message) {
    if (workerOf(client) != WorkerId::None)
      told.emplace_back(workerOf(client), Input::of(useOf(client), std::move(message)));
  }
  void answer(sim::Caller caller, Reply&& reply) override {
    bytes += reply.text().size();
    post(caller.client, std::move(reply));
  }
  void notify(ClientId client, Notice&& notice) override {
    if (notice.type == Notice::Type::WatchFired) post(client, std::move(notice));
  }
  void hangUp(ClientId client) override {
    std::erase(data.clients, client);
    post(client, Notice{Notice::Type::SessionLost});
  }

  void tell(const Change& change, ClientId author) override {
    const std::string_view member = change.member.value_or("");
    bytes += change.content.size();
    const auto nameOf = [](const Belonging& item) {
      return std::pair<std::string_view, std::string_view>{item.key, item.member};
    };
    auto place =
        std::ranges::lower_bound(data.belongings, std::pair{change.key, member}, {}, nameOf);
    RequestId earlier;
    if (place != data.belongings.end() && nameOf(*place) == std::pair{change.key, member}) {
      earlier = place->owner;
      place = data.belongings.erase(place);
    }
    const RequestId owner =
        change.removal ? RequestId{} : ownerOf(change, earlier, workerOf(author));
    if (owner.worker == WorkerId::None) return;
    const bool isLeased = change.lease != Lease::None ||
                          (run_.lock.rule == OwnerRule::Leases && run_.scenario.expiry);
    data.belongings.insert(
        place, {std::string{change.key}, std::string{member}, change.form, owner, isLeased});
  }

  // As the Account finds it, so that `expire` takes the same items away in a run.
  RequestId ownerOf(const Change& change, RequestId earlier, WorkerId author) const {
    if (change.form == Form::Znode) return {workerOf(change.session)};
    if (!run_.lock.isScripted() && !std::ranges::contains(names_.locks, change.key)) return {};
    for (const std::string_view text : {change.member.value_or(""), change.content, change.key}) {
      if (const RequestId id = findRequestId(text); id.worker != WorkerId::None) return id;
    }
    if (change.form != Form::String || change.lease != Lease::Ttl) return {};
    return earlier.worker != WorkerId::None ? earlier : RequestId{author};
  }

  const RunHeader& run_;
  const FullNames& names_;
};

bool ServerState::hasALease(WorkerId worker) const {
  return std::ranges::any_of(data.belongings, [&](const Belonging& item) {
    return item.isLeased && item.owner.worker == worker;
  });
}

bool ServerState::hasASession(WorkerId worker) const {
  return std::ranges::contains(data.clients, worker, workerOf);
}

Duration ServerState::untilDue() const {
  const auto* redis = std::get_if<RedisServer>(&data.model);
  if (redis == nullptr || redis->nextDue() == Time::max()) return Duration::max();
  return std::max(redis->nextDue() - data.now, Duration{});
}

const ServerState& Servers::firstOfTheLock() {
  if (run_.lock.server != Server::ZooKeeper) return keep({RedisServer{}});
  Clerk clerk{*this, {ZooKeeperServer{run_.scenario.session}}};
  const auto create = [&](std::string_view path) {
    clerk.call(clientOf(WorkerId::None), ZkRequest{ZkVerb::Create, pool::String{path}});
  };
  const std::string_view root = parentOf(names_.prefixOn(Server::ZooKeeper));
  create(parentOf(root));
  create(root);
  if (run_.lock.rule == OwnerRule::LowestSequence) std::ranges::for_each(names_.locks, create);
  return keep(std::move(clerk.data));
}

const ServerState& Servers::firstOfTheStock() {
  Clerk clerk{*this, {RedisServer{}}};
  clerk.call(clientOf(WorkerId::None),
             stockWriting(Server::Redis, names_.stock, run_.scenario.stock));
  return keep(std::move(clerk.data));
}

const ServerState::Step& Servers::after(const ServerState& state, const Errand& errand) {
  if (const auto* known = state.steps.find(errand.digest)) return *known;
  Clerk clerk{*this, state.data};
  clerk.carryOut(errand);
  const std::size_t bytes = 96 + clerk.told.size() * (sizeof(Input) + 192) + 2 * clerk.bytes;
  const ServerState& next = keep(std::move(clerk.data));
  const auto [added, isNew] = state.steps.add(
      errand.digest, std::make_unique<ServerState::Step>(&next, std::move(clerk.told)));
  if (isNew) bytes_ += bytes;
  return *added;
}

const ServerState& Servers::keep(ServerData data) {
  constexpr std::size_t bytesOfAModel = 2'400;
  constexpr std::size_t bytesOfAnItem = 500;
  if (auto* zooKeeper = std::get_if<ZooKeeperServer>(&data.model);
      zooKeeper != nullptr && !keepsZxids_)
    zooKeeper->forgetZxids();
  const std::uint64_t digest = digestOf(data);
  Shelf& shelf = shelves_[digest % shelves_.size()];
  const std::scoped_lock lock{shelf.mutex};
  std::unique_ptr<ServerState>& state = shelf.states[digest];
  if (!state) {
    bytes_ += bytesOfAModel + bytesOfAnItem * data.belongings.size();
    state = std::make_unique<ServerState>(std::move(data), digest);
  }
  return *state;
}

}  // namespace locklab::orders
