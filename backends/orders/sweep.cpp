#include "backends/orders/sweep.h"

#include <algorithm>
#include <future>
#include <ranges>
#include <thread>

namespace locklab::orders {
namespace {

using Cap = Coverage::Cap;

constexpr std::size_t nodesOfAHarvest = 64;
constexpr std::size_t nodesOfABatch = 128 * nodesOfAHarvest;
// Far more than one request takes, unless a script never comes to rest.
constexpr std::int32_t longestPast = 600;
constexpr std::int32_t mostFalseAlarms = 1'000;

double shareRetired(const World& world, std::int32_t workers) {
  return 1 - share(std::ssize(world.workers) - std::ranges::count(world.workers, nullptr), workers);
}

}  // namespace

std::size_t SeenSet::placeOf(std::uint64_t digest) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t place = digest >> 1 & mask;
  while (slots_[place] != 0 && slots_[place] != (digest | 1)) place = (place + 1) & mask;
  return place;
}

bool SeenSet::add(std::uint64_t digest) {
  if (std::exchange(slots_[placeOf(digest)], digest | 1) != 0) return false;
  if (++size_ * 2 < slots_.size()) return true;
  for (const std::uint64_t kept : std::exchange(slots_, std::vector<std::uint64_t>(size_ * 4))) {
    if (kept != 0) slots_[placeOf(kept)] = kept;
  }
  return true;
}

Sweep::Sweep(const Search& search, const Player& simulate, std::function<void(double)> onProgress)
    : search_(search),
      simulate_(simulate),
      onProgress_(std::move(onProgress)),
      rules_(search),
      first_(rules_.first(troupe_)) {
  for (const Move& move : search.all->opening) rules_.make(move, first_, troupe_);
  result_.coverage = {.mostPolls = rules_.mostPolls()};
}

Exploration Sweep::run() {
  std::vector<Node> frontier{{first_, 0}};
  std::vector<Node> next;
  seen_.add(first_.digest());
  origins_.push_back({});
  bool goesOn = true;
  for (; goesOn && !frontier.empty(); frontier.swap(next), next.clear()) {
    double retired = 0;
    for (const Node& node : frontier)
      retired += shareRetired(node.world, search_.scenario.workerCount);
    share_ = std::max(share_, retired / static_cast<double>(frontier.size()));
    for (std::span<const Node> rest = frontier; goesOn && !rest.empty();) {
      const std::span batch = rest.first(std::min(rest.size(), nodesOfABatch));
      rest = rest.subspan(batch.size());
      const std::size_t bytes = rules_.bytes() + 3 * seen_.bytes() / 2 +
                                origins_.capacity() * sizeof(Origin) +
                                (frontier.capacity() + 2 * next.capacity()) * sizeof(Node);
      if (bytes > search_.all->mostBytes) {
        result_.coverage->cap = Cap::Memory;
        goesOn = false;
        break;
      }
      for (Harvest& harvest : expandAll(batch)) goesOn = goesOn && gather(harvest, next);
    }
  }
  result_.coverage->states = std::ssize(origins_);
  if (result_.bug) result_.coverage->cap = Cap::Found;
  return std::move(result_);
}

std::vector<Sweep::Harvest> Sweep::expandAll(std::span<const Node> nodes) {
  std::vector<Harvest> harvests((nodes.size() + nodesOfAHarvest - 1) / nodesOfAHarvest);
  std::atomic<std::size_t> claimed = 0;
  std::atomic<bool> isCancelled = false;
  const auto reap = [&](Troupe& troupe, const std::function<void()>& check) {
    for (std::size_t i = claimed++; i < harvests.size(); i = claimed++) {
      const std::span own = nodes.subspan(i * nodesOfAHarvest);
      for (const Node& node : own.first(std::min(own.size(), nodesOfAHarvest))) {
        check();
        if (isCancelled || harvests[i].error) break;
        try {
          expand(node, troupe, harvests[i]);
        } catch (const std::runtime_error&) {
          harvests[i].error = std::current_exception();
        }
      }
    }
  };
  const std::size_t threads = std::min<std::size_t>(
      search_.all->threads.value_or(std::thread::hardware_concurrency()), harvests.size() / 4);
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < threads; ++i) {
    helpers.push_back(std::async(std::launch::async, [&] {
      Troupe troupe;
      reap(troupe, [] {});
    }));
  }
  try {
    reap(troupe_, [this, count = 0U]() mutable {
      if (count++ % 16 == 0) onProgress_(share_);
    });
  } catch (...) {
    isCancelled = true;
    throw;
  }
  for (std::future<void>& helper : helpers) helper.get();
  return harvests;
}

void Sweep::expand(const Node& node, Troupe& troupe, Harvest& harvest) {
  thread_local std::vector<Move> moves;
  rules_.listMoves(node.world, moves);
  const Suspicion suspicion = suspicionOf(node.world, moves);
  if (suspicion != Suspicion::None) harvest.suspects.emplace_back(node.index, suspicion);
  if (suspicion == Suspicion::Broken) return;
  if (std::ranges::any_of(node.world.workers, [](const Past* past) {
        return past != nullptr && past->length > longestPast;
      })) {
    harvest.isTooLong = true;
    return;
  }
  for (std::uint32_t i = 0; i < moves.size(); ++i) {
    World world = node.world;
    rules_.makeMerged(moves[i], world, troupe, nullptr);
    // One look at a stall is enough for all that follows from it.
    world.hasAnExcuse = world.hasAnExcuse || suspicion == Suspicion::Stalled;
    const std::uint64_t digest = world.digest();
    if (!seen_.contains(digest)) harvest.successors.push_back({world, digest, {node.index, i}});
  }
}

Sweep::Suspicion Sweep::suspicionOf(const World& world, std::span<const Move> moves) const {
  if ((isSought(Property::Exclusion) && rules_.hasTwoHolders(world)) ||
      (isSought(Property::Stock) && world.isStockBroken))
    return Suspicion::Broken;
  if (!isSought(Property::Progress) || shareRetired(world, search_.scenario.workerCount) == 1)
    return Suspicion::None;
  // A fault that is still to spend must not hide that.
  const auto isAFault = [&](const Move& move) {
    return faultOf(move.type) && (world.dead & World::bitOf(indexOf(move.worker))) == 0;
  };
  if (std::ranges::all_of(moves, isAFault)) return Suspicion::Stuck;
  return search_.all->reportsStalls && !result_.bug && rules_.isStalled(world) ? Suspicion::Stalled
                                                                               : Suspicion::None;
}

bool Sweep::gather(Harvest& harvest, std::vector<Node>& next) {
  for (const auto& [index, suspicion] : harvest.suspects) {
    if (!examine(index, suspicion)) return false;
  }
  if (harvest.error) std::rethrow_exception(harvest.error);
  if (harvest.isTooLong) result_.coverage->cap = Cap::Length;
  for (const Successor& successor : harvest.successors) {
    if (!seen_.add(successor.digest)) continue;
    next.push_back({successor.world, static_cast<std::uint32_t>(origins_.size())});
    origins_.push_back(successor.origin);
  }
  return true;
}

bool Sweep::examine(std::uint32_t index, Suspicion suspicion) {
  if (suspicion == Suspicion::Stalled && result_.bug) return true;
  Scenario scenario = search_.scenario;
  scenario.moves = trailTo(index, suspicion != Suspicion::Broken);
  Report report = Overseer{[this] { onProgress_(share_); }}.play(simulate_, scenario);
  ++result_.runs;
  result_.commands += report.commands;
  const std::optional<Property> violated = search_.violatedIn(report.verdicts());
  const bool stalls = suspicion == Suspicion::Stalled && report.longestStall >= rules_.longStall();
  if (!report.moveMissed && (violated || stalls)) {
    result_.bug = {violated.value_or(Property::Progress), std::move(scenario), std::move(report),
                   true};
    // A stall stands only if nothing worse turns up.
    return !violated;
  }
  // A waiter may rightly go on after more polls than the search makes. All else is a doubt.
  const bool isCleared = suspicion != Suspicion::Broken && !report.moveMissed &&
                         report.verdicts().progress == Verdict::Ok;
  if (!isCleared || result_.runs == mostFalseAlarms) result_.coverage->cap = Cap::Undecided;
  return result_.runs < mostFalseAlarms;
}

// The search lets time pass in great leaps, so how long a wait really lasts is left to the run.
std::vector<Move> Sweep::trailTo(std::uint32_t index, bool endsAtIdleness) {
  std::vector<std::uint32_t> choices;
  for (; index != 0; index = origins_[index].parent) choices.push_back(origins_[index].move);
  std::vector<Move> trail = search_.all->opening;
  std::vector<Move> moves;
  std::size_t lastBusy = trail.size();
  World world = first_;
  for (const std::uint32_t choice : choices | std::views::reverse) {
    rules_.listMoves(world, moves);
    rules_.makeMerged(moves.at(choice), world, troupe_, &trail);
    if (world.idleWaits == 0 || faultOf(moves[choice].type)) lastBusy = trail.size();
  }
  if (endsAtIdleness) trail.resize(lastBusy);
  return trail;
}

}  // namespace locklab::orders
