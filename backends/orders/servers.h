#pragma once

#include <atomic>
#include <unordered_map>

#include "backends/models/redis_server.h"
#include "backends/models/zookeeper_server.h"
#include "backends/orders/messages.h"

namespace locklab::orders {

/// A key, member or znode that is some worker's.
struct Belonging {
  auto fields() const { return std::tie(key, member, owner.worker, isLeased); }

  std::string key;
  std::string member;
  Form form{};
  RequestId owner{};
  /// It would go by itself some time after its owner's death.
  bool isLeased = false;
};

/// A model, with what the search must know of it besides.
struct ServerData {
  auto fields() const { return std::tie(model, now, belongings); }

  std::variant<sim::RedisServer, sim::ZooKeeperServer> model;
  /// Only a Wait moves it, or PTTL would keep equal states apart.
  Time now{};
  /// In the order of their names.
  std::vector<Belonging> belongings{};
  /// Those that have a session on ZooKeeper.
  std::vector<sim::ClientId> clients{};
};

struct ServerState {
  struct Step {
    const ServerState* next = nullptr;
    std::vector<std::pair<WorkerId, Input>> told{};
  };

  bool hasALease(WorkerId worker) const;
  bool hasASession(WorkerId worker) const;
  /// Until a key expires or a blocking call times out; `Duration::max()` if none will.
  Duration untilDue() const;

  ServerData data;
  std::uint64_t digest = 0;
  mutable Steps<Step> steps{};
};

/// The states of the servers that a search has met, each kept once. Any thread may ask.
class Servers {
 public:
  Servers(const RunHeader& run, bool keepsZxids)
      : run_(run), names_(run), keepsZxids_(keepsZxids) {}

  const ServerState& firstOfTheLock();
  const ServerState& firstOfTheStock();
  const ServerState::Step& after(const ServerState& state, const Errand& errand);
  /// An estimate.
  std::size_t bytes() const { return bytes_; }

 private:
  class Clerk;
  struct Shelf {
    std::mutex mutex;
    std::unordered_map<std::uint64_t, std::unique_ptr<ServerState>> states;
  };

  const ServerState& keep(ServerData data);

  const RunHeader& run_;
  FullNames names_;
  bool keepsZxids_;
  std::array<Shelf, 16> shelves_;
  std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace locklab::orders
