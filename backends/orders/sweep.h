#pragma once

#include "backends/orders/rules.h"
#include "core/study/overseer.h"

namespace locklab::orders {

/// The digests of the worlds that have been seen. Several threads may look while none adds.
class SeenSet {
 public:
  bool contains(std::uint64_t digest) const { return slots_[placeOf(digest)] != 0; }
  /// False if it was there.
  bool add(std::uint64_t digest);
  std::size_t bytes() const { return slots_.size() * sizeof(std::uint64_t); }

 private:
  std::size_t placeOf(std::uint64_t digest) const;

  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(1024);
  std::size_t size_ = 0;
};

/// One search, breadth first, so that the first order that it finds is a shortest. Threads only
/// work out where moves lead; all that decides the result is done in the order of the frontier.
class Sweep {
 public:
  Sweep(const Search& search, const Player& simulate, std::function<void(double)> onProgress);

  Exploration run();

 private:
  /// What a world may show. Only the timed simulator, by following the moves, says that it does.
  enum class Suspicion : std::uint8_t { None, Broken, Stalled, Stuck };

  struct Node {
    World world;
    std::uint32_t index;
  };
  /// How a world was first reached: by which of its parent's moves.
  struct Origin {
    std::uint32_t parent;
    std::uint32_t move;
  };
  struct Successor {
    World world;
    std::uint64_t digest;
    Origin origin;
  };
  /// What has come of a few neighbours in the frontier.
  struct Harvest {
    std::vector<Successor> successors;
    std::vector<std::pair<std::uint32_t, Suspicion>> suspects;
    std::exception_ptr error;
    bool isTooLong = false;
  };

  std::vector<Harvest> expandAll(std::span<const Node> nodes);
  void expand(const Node& node, Troupe& troupe, Harvest& harvest);
  Suspicion suspicionOf(const World& world, std::span<const Move> moves) const;
  /// These are false if the search is over.
  bool gather(Harvest& harvest, std::vector<Node>& next);
  bool examine(std::uint32_t index, Suspicion suspicion);
  std::vector<Move> trailTo(std::uint32_t index, bool endsAtIdleness);
  bool isSought(Property property) const { return search_.find.value_or(property) == property; }

  const Search& search_;
  const Player& simulate_;
  std::function<void(double)> onProgress_;
  Rules rules_;
  Troupe troupe_;
  World first_;
  SeenSet seen_;
  std::vector<Origin> origins_;
  double share_ = 0;
  Exploration result_;
};

}  // namespace locklab::orders
