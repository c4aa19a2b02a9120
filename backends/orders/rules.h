#pragma once

#include "backends/orders/pasts.h"
#include "backends/orders/servers.h"
#include "core/study/search.h"

namespace locklab::orders {

/// A run between two moves.
struct World {
  using Workers = std::uint8_t;
  static constexpr Workers bitOf(std::size_t index) { return static_cast<Workers>(1U << index); }

  std::uint64_t digest() const;

  const ServerState* lock = nullptr;
  const ServerState* store = nullptr;
  /// Null once a worker has finished or died.
  std::array<const Past*, mostMovedWorkers> workers{};
  /// Of the pasts of those that have, if they are not forgotten.
  std::uint64_t remembered = 0;
  std::int32_t stock = 0;
  /// The time that has passed, and in how many Waits, since the last grant or finish.
  std::int32_t idleMs = 0;
  std::uint8_t idleWaits = 0;
  std::uint8_t faults = 0;
  std::uint8_t sparePolls = 0;
  Workers dead = 0;
  Workers begun = 0;
  /// Pollers for which something has changed, and those for which time has passed.
  Workers stirred = 0;
  Workers due = 0;
  /// A death or an ended lease may rightly have made someone wait for a TTL.
  bool hasAnExcuse = false;
  bool isStockBroken = false;
};

/// Which moves there are, and where each leads. Any thread may ask, with a Troupe of its own.
class Rules {
 public:
  /// The scenario must have been through `fitForMoves`.
  explicit Rules(const Search& search);

  World first(Troupe& troupe);
  /// Those that the search tries. If there is none but faults, and a worker lives, that is stuck.
  void listMoves(const World& world, std::vector<Move>& moves) const;
  /// A person may also poll in vain, and take workers in any order.
  std::vector<Move> choicesIn(const World& world) const;
  void make(const Move& move, World& world, Troupe& troupe);
  /// As the search makes it, which may be several in one. Adds those to `trail`, if there is one.
  void makeMerged(const Move& move, World& world, Troupe& troupe, std::vector<Move>* trail);

  bool hasTwoHolders(const World& world) const;
  /// A worker has long waited for a lock that nobody holds, and no fault accounts for that.
  bool isStalled(const World& world) const;
  bool mergesTheJob() const { return mergesTheJob_; }
  Duration longStall() const { return shortestTtl_ / 2; }
  std::int32_t mostPolls() const { return 2 * run_.scenario.workerCount; }
  std::size_t bytes() const { return pasts_.bytes() + servers_.bytes(); }

 private:
  enum class Chooser : std::uint8_t { Search, Person };

  void listMoves(const World& world, Chooser chooser, std::vector<Move>& moves) const;
  void listFaults(const World& world, std::size_t index, bool mayCall,
                  std::vector<Move>& moves) const;
  bool isWorthAPoll(const World& world, std::size_t index) const;
  bool mayLapse(const World& world, WorkerId dead) const;
  std::optional<Duration> timeToPass(const World& world) const;
  void makeTheCall(const Move& move, World& world, Troupe& troupe);
  void loseOnZooKeeper(const Move& move, World& world, Troupe& troupe);
  void tell(WorkerId worker, const Input& input, World& world, Troupe& troupe);
  void ask(const Errand& errand, World& world, Troupe& troupe, bool losesTheReply = false);
  void retire(WorkerId worker, World& world, Troupe& troupe);
  const Input& inputOf(Signal::Type type, std::int32_t value = 0);

  RunHeader run_;
  std::vector<Workload> workloads_;
  std::size_t count_;
  Duration shortestTtl_;
  Duration longestTtl_;
  std::vector<Move::Type> faults_;
  std::int32_t mostFaults_;
  bool reduces_;
  bool mergesTheJob_;
  /// By worker: the earlier ones that are just like it, and so may as well begin before it.
  std::array<World::Workers, mostMovedWorkers> twins_{};

  Input proceed_ = Input::of({Signal::Type::Proceed});
  Steps<Input> signals_;
  Servers servers_;
  Pasts pasts_{run_};
};

}  // namespace locklab::orders
