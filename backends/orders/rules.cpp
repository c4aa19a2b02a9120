#include "backends/orders/rules.h"

#include <algorithm>

#include "core/lua/tokens.h"
#include "core/models/digest.h"
#include "core/run/run.h"
#include "core/run/validate.h"

namespace locklab::orders {
namespace {

using Type = Move::Type;

constexpr std::uint8_t sparePollsOfARun = 2;
constexpr std::uint8_t mostIdleWaits = 40;

/// Whether the stock is safe for as long as exclusion holds.
bool isStockGuarded(const RunHeader& run, std::span<const Workload> workloads) {
  const auto isTakenByAll = [&](const std::string& name) {
    return std::ranges::all_of(
        workloads, [&](const Workload& own) { return std::ranges::contains(own.takes, name); });
  };
  return run.lock.rule != OwnerRule::NoLock && std::ranges::any_of(run.lockNames, isTakenByAll);
}

bool mayReadZxids(const Scenario& scenario) {
  if (scenario.fencing || !scenario.script) return scenario.fencing;
  return std::ranges::any_of(lua::tokensOf(scenario.script->text), [](const lua::Token& token) {
    return token.text.contains("xid") || token.text == "pairs" || token.text == "next";
  });
}

bool areAlike(const Workload& one, const Workload& other) {
  return std::ranges::equal(one.takes, other.takes) && one.mode == other.mode &&
         one.patience == other.patience && one.ttl == other.ttl;
}

}  // namespace

std::uint64_t World::digest() const {
  std::uint64_t digest = mix(lock->digest) + store->digest + remembered;
  for (const Past* past : workers) {
    if (past != nullptr) digest += past->digest;
  }
  const std::array<std::uint8_t, 8> small{
      idleWaits,  faults,
      sparePolls, dead,
      begun,      stirred,
      due,        static_cast<std::uint8_t>((hasAnExcuse ? 2 : 0) + (isStockBroken ? 1 : 0))};
  return mix(mix(digest + static_cast<std::uint32_t>(idleMs)) +
             std::bit_cast<std::uint64_t>(small));
}

Rules::Rules(const Search& search)
    : run_(headerFor(search.scenario, "sim", "sim")),
      workloads_(run_.scenario.workloads()),
      count_(workloads_.size()),
      shortestTtl_(std::ranges::min(workloads_, {}, &Workload::ttl).ttl),
      longestTtl_(std::ranges::max(workloads_, {}, &Workload::ttl).ttl),
      mostFaults_(search.all->mostFaults),
      reduces_(search.all->reduces),
      mergesTheJob_(
          reduces_ && run_.scenario.stock >= run_.scenario.workerCount &&
          (search.find ? search.find != Property::Stock : isStockGuarded(run_, workloads_))),
      servers_(run_, !reduces_ || mayReadZxids(run_.scenario)) {
  for (const FaultKind kind : search.faults) {
    const Type type = *moveOf(kind);
    if (canApply({faultOf(type), workerAt(0)}, run_.scenario) &&
        !std::ranges::contains(faults_, type))
      faults_.push_back(type);
  }
  // A script may sort ids, and Redis sorts leases that end together by theirs.
  if (!reduces_ || run_.lock.isScripted() || run_.lock.rule == OwnerRule::Leases) return;
  for (std::size_t i = 0; i < count_; ++i) {
    for (std::size_t earlier = 0; earlier < i; ++earlier) {
      if (areAlike(workloads_[earlier], workloads_[i])) twins_[i] |= World::bitOf(earlier);
    }
  }
}

World Rules::first(Troupe& troupe) {
  World world{.lock = &servers_.firstOfTheLock(),
              .store = &servers_.firstOfTheStock(),
              .stock = run_.scenario.stock,
              .sparePolls = sparePollsOfARun};
  for (std::size_t i = 0; i < count_; ++i) {
    world.workers[i] = &pasts_.beginning(workerAt(i));
    tell(workerAt(i), inputOf(Signal::Type::Go), world, troupe);
  }
  return world;
}

void Rules::listMoves(const World& world, std::vector<Move>& moves) const {
  listMoves(world, Chooser::Search, moves);
}

std::vector<Move> Rules::choicesIn(const World& world) const {
  std::vector<Move> moves;
  listMoves(world, Chooser::Person, moves);
  return moves;
}

void Rules::listMoves(const World& world, Chooser chooser, std::vector<Move>& moves) const {
  const bool isPerson = chooser == Chooser::Person;
  bool canMove = false;
  const auto add = [&](const Move& move, bool isProgress) {
    moves.push_back(move);
    canMove = canMove || isProgress;
  };
  moves.clear();
  for (std::size_t i = 0; i < count_; ++i) {
    const WorkerId id = workerAt(i);
    if ((world.dead & World::bitOf(i)) != 0 && mayLapse(world, id)) add({Type::Expire, id}, true);
    const bool awaitsATwin =
        (world.begun & World::bitOf(i)) == 0 && (twins_[i] & ~world.begun) != 0;
    if (world.workers[i] == nullptr || (awaitsATwin && !isPerson)) continue;
    const Stance& stance = world.workers[i]->stance;
    const bool isWorthIt = !stance.polls || isWorthAPoll(world, i);
    const bool mayCall = stance.step && (isWorthIt || isPerson || world.sparePolls > 0);
    const bool isNamed = !stance.isOfTheJob() || run_.scenario.usesStock();
    if (mayCall) add({Type::Go, id, isNamed ? stance.step : std::nullopt}, isWorthIt || !isPerson);
    if (stance.untilGivingUp != Duration::max()) add({Type::GiveUp, id}, true);
    if (world.faults < mostFaults_) listFaults(world, i, mayCall, moves);
  }
  if (canMove) return;
  if (const std::optional<Duration> time = timeToPass(world))
    moves.push_back({.type = Type::Wait, .time = *time});
}

void Rules::listFaults(const World& world, std::size_t index, bool mayCall,
                       std::vector<Move>& moves) const {
  const WorkerId id = workerAt(index);
  for (const Type type : faults_) {
    // To lose a call of the job costs only time, or that one sale.
    const bool applies = makesTheCall(type) ? mayCall && !world.workers[index]->stance.isOfTheJob()
                         : type == Type::Expire
                             ? world.lock->hasALease(id) || world.lock->hasASession(id)
                             : true;
    if (applies) moves.push_back({type, id});
  }
}

// What a poller has missed is followed only from its first poll, which it may therefore always
// make.
bool Rules::isWorthAPoll(const World& world, std::size_t index) const {
  const std::int32_t made = world.workers[index]->stance.pollsMade;
  return made == 0 || (world.due & World::bitOf(index)) != 0 ||
         ((world.stirred & World::bitOf(index)) != 0 && made < mostPolls());
}

// A key that a live worker shares may have had its TTL from that one.
bool Rules::mayLapse(const World& world, WorkerId dead) const {
  const std::vector<Belonging>& items = world.lock->data.belongings;
  const auto isShared = [&](const Belonging& own) {
    return own.owner.worker == dead && std::ranges::any_of(items, [&](const Belonging& other) {
             return other.key == own.key && other.owner.worker != dead &&
                    run_.scenario.has(other.owner.worker) &&
                    world.workers.at(indexOf(other.owner.worker)) != nullptr;
           });
  };
  return world.lock->hasALease(dead) &&
         !(run_.lock.isScripted() && std::ranges::any_of(items, isShared));
}

// A worker's timer may ring late. If it never did, a short one would take a move for each ring.
std::optional<Duration> Rules::timeToPass(const World& world) const {
  const Duration idle = 1ms * world.idleMs;
  Duration alarm = Duration::max();
  bool isAnyAlive = false;
  for (const Past* past : world.workers) {
    if (past == nullptr) continue;
    isAnyAlive = true;
    alarm = std::min(alarm, past->stance.polls ? 0s : past->stance.untilAlarm);
  }
  const Duration time =
      std::min(std::max({alarm, shortestTtl_ / 4, idle / 2}), world.lock->untilDue());
  if (!isAnyAlive || time == Duration::max() || idle > 3 * longestTtl_ ||
      world.idleWaits == mostIdleWaits)
    return {};
  return std::clamp<Duration>(std::chrono::ceil<std::chrono::milliseconds>(time), 1ms,
                              longestDuration);
}

void Rules::make(const Move& move, World& world, Troupe& troupe) {
  using enum Errand::Type;
  if (move.type == Type::Wait) {
    world.idleMs += toMilliseconds(move.time);
    ++world.idleWaits;
    const Input& advance = inputOf(Signal::Type::AdvanceClock, toMilliseconds(move.time));
    ask(Errand::of(PassTime, 0, move.time), world, troupe);
    for (std::size_t i = 0; i < count_; ++i) {
      if (world.workers[i] != nullptr && world.workers[i]->stance.polls)
        world.due |= World::bitOf(i);
      tell(workerAt(i), advance, world, troupe);
    }
    return;
  }
  const World::Workers bit = World::bitOf(indexOf(move.worker));
  world.begun |= bit;
  if (faultOf(move.type) && (world.dead & bit) == 0) ++world.faults;
  if (makesTheCall(move.type)) return makeTheCall(move, world, troupe);
  if (move.type == Type::Kill) {
    world.dead |= bit;
    world.hasAnExcuse = true;
    retire(move.worker, world, troupe);
  } else if (move.type == Type::Expire) {
    world.hasAnExcuse = true;
    ask(Errand::of(EndLease, clientOf(move.worker)), world, troupe);
  } else if (move.type == Type::Disconnect) {
    tell(move.worker, inputOf(Signal::Type::Disconnect), world, troupe);
  } else {
    const Stance& stance = world.workers[indexOf(move.worker)]->stance;
    if (stance.polls) world.due |= bit;
    tell(move.worker, inputOf(Signal::Type::EndPatience), world, troupe);
    if (stance.isBlocked) ask(Errand::of(EndWait, clientOf(move.worker)), world, troupe);
  }
  // On Redis, a dead waiter may yet be handed the lock.
  if (reduces_ && run_.lock.server == Server::ZooKeeper && !world.lock->hasALease(move.worker))
    world.dead &= static_cast<World::Workers>(~bit);
}

void Rules::makeTheCall(const Move& move, World& world, Troupe& troupe) {
  const std::size_t index = indexOf(move.worker);
  const World::Workers bit = World::bitOf(index);
  const Stance& stance = world.workers[index]->stance;
  if (stance.polls) {
    if (!isWorthAPoll(world, index) && world.sparePolls > 0) --world.sparePolls;
    world.stirred &= ~bit;
    world.due &= ~bit;
  }
  if (move.type != Type::Go) {
    if (stance.polls || stance.pollsMade > 0) world.stirred |= bit;
    if (reduces_ && run_.lock.server == Server::ZooKeeper)
      return loseOnZooKeeper(move, world, troupe);
    tell(move.worker,
         inputOf(
             move.type == Type::LoseRequest ? Signal::Type::LoseRequest : Signal::Type::LoseReply,
             static_cast<std::int32_t>(*stance.step)),
         world, troupe);
  }
  tell(move.worker, proceed_, world, troupe);
}

// A worker cannot tell a lost reply from a lost request, so both lead to one past.
void Rules::loseOnZooKeeper(const Move& move, World& world, Troupe& troupe) {
  const Past*& past = world.workers[indexOf(move.worker)];
  if (move.type == Type::LoseReply) {
    const Stance& sent = pasts_.after(move.worker, *past, proceed_, troupe).stance;
    if (!sent.errands.empty()) ask(sent.errands.front(), world, troupe, true);
  }
  const auto step = static_cast<std::int32_t>(*past->stance.step);
  tell(move.worker, inputOf(Signal::Type::LoseRequest, step), world, troupe);
  tell(move.worker, proceed_, world, troupe);
}

void Rules::makeMerged(const Move& move, World& world, Troupe& troupe, std::vector<Move>* trail) {
  const auto stanceOfTheJob = [&]() -> const Stance* {
    const Past* past = move.type == Type::Go ? world.workers[indexOf(move.worker)] : nullptr;
    return past != nullptr && past->stance.isOfTheJob() ? &past->stance : nullptr;
  };
  const bool merges = mergesTheJob_ && stanceOfTheJob() != nullptr;
  const World before = world;
  Move next = move;
  do {
    if (trail != nullptr) trail->push_back(next);
    make(next, world, troupe);
    next.step = merges && stanceOfTheJob() != nullptr ? stanceOfTheJob()->step : std::nullopt;
  } while (next.step);
  // A loss that has changed nothing might as well not have been spent.
  if (reduces_ && makesTheCall(move.type) && world.lock == before.lock &&
      world.workers == before.workers)
    world = before;
}

void Rules::tell(WorkerId worker, const Input& input, World& world, Troupe& troupe) {
  const Past*& past = world.workers[indexOf(worker)];
  if (past == nullptr) return;
  past = &pasts_.after(worker, *past, input, troupe);
  const Stance& stance = past->stance;
  if (reduces_ && past->sameAs != nullptr) past = past->sameAs;
  if (stance.wasGranted || stance.isFinished) world.idleMs = world.idleWaits = 0;
  if (stance.stockWritten && !mergesTheJob_)
    world.isStockBroken |=
        std::exchange(world.stock, *stance.stockWritten) != *stance.stockWritten + 1;
  world.isStockBroken |= stance.sawAChange;
  for (const Errand& errand : stance.errands) ask(errand, world, troupe);
  if (stance.isFinished) retire(worker, world, troupe);
}

void Rules::ask(const Errand& errand, World& world, Troupe& troupe, bool losesTheReply) {
  const bool isOfTheStock = errand.client != 0 && useOf(errand.client) == Link::Use::Stock;
  const ServerState::Step& step = servers_.after(isOfTheStock ? *world.store : *world.lock, errand);
  if (isOfTheStock) {
    // With the stock always the same, pasts do not differ by what they have read.
    if (!mergesTheJob_) world.store = step.next;
  } else if (std::exchange(world.lock, step.next) != step.next) {
    for (std::size_t i = 0; i < count_; ++i) {
      const bool isItsOwn =
          errand.type == Errand::Type::Call && sim::workerOf(errand.client) == workerAt(i);
      if (world.workers[i] != nullptr && world.workers[i]->stance.pollsMade > 0 && !isItsOwn)
        world.stirred |= World::bitOf(i);
    }
  }
  for (const auto& [worker, input] : step.told) {
    if (!losesTheReply || input.type != Input::Type::Reply) tell(worker, input, world, troupe);
  }
}

void Rules::retire(WorkerId worker, World& world, Troupe& troupe) {
  const Past* past = std::exchange(world.workers[indexOf(worker)], nullptr);
  if (past == nullptr) return;
  if (!reduces_) world.remembered += past->digest;
  const auto others = static_cast<World::Workers>(~World::bitOf(indexOf(worker)));
  world.stirred &= others;
  world.due &= others;
  ask(Errand::of(Errand::Type::Leave, clientOf(worker)), world, troupe);
}

const Input& Rules::inputOf(Signal::Type type, std::int32_t value) {
  const std::uint64_t key = static_cast<std::uint64_t>(value) << 8 | std::to_underlying(type);
  if (const Input* known = signals_.find(key)) return *known;
  const Signal signal{.type = type, .value = value, .followsMoves = true};
  return *signals_.add(key, std::make_unique<Input>(Input::of(signal))).first;
}

bool Rules::hasTwoHolders(const World& world) const {
  const std::int32_t permits = run_.scenario.permits;
  for (std::size_t i = 0; i < count_; ++i) {
    if (world.workers[i] == nullptr || (permits == 1 && workloads_[i].mode == Mode::Read)) continue;
    for (const LockId lock : world.workers[i]->stance.holds) {
      const auto holdsIt = [&](const Past* past) {
        return past != nullptr && std::ranges::contains(past->stance.holds, lock);
      };
      if (std::ranges::count_if(world.workers, holdsIt) > permits) return true;
    }
  }
  return false;
}

bool Rules::isStalled(const World& world) const {
  return !world.hasAnExcuse && 1ms * world.idleMs >= longStall() &&
         std::ranges::all_of(world.workers, [](const Past* past) {
           return past == nullptr || past->stance.holds.empty();
         });
}

}  // namespace locklab::orders
