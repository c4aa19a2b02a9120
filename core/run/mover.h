#pragma once

#include <functional>

#include "core/run/account.h"
#include "core/run/engine.h"

namespace locklab {

/// Follows a scenario's moves. Each worker stands before every call with its clock held, and goes
/// on only when a move names it. After the last move, or one that cannot be made, all run free.
class Mover {
 public:
  using Fire = std::function<void(const Fault&, Time now)>;

  Mover(const RunHeader& run, const State& state, Engine& engine, Account& account, Fire fire);

  bool isInCharge() const { return isInCharge_; }
  void note(const Event& event);
  void advance(Time now);
  Time nextDueAt() const { return isInCharge_ ? restUntil_ : Time::max(); }

 private:
  void make(const Move& move, Time now);
  bool isReadyFor(const Move& move) const;
  bool isOverdue(Time now) const;
  void miss(std::size_t index, Time now);
  void signalAll(Signal::Type type, std::int32_t value = 0);
  void letGo();

  const State& state_;
  Engine& engine_;
  Account& account_;
  Fire fire_;
  std::span<const Move> moves_;
  bool isInCharge_;
  Duration shortestTtl_ = Duration::max();
  /// Between moves, so that what one has caused has arrived before the next.
  Duration pace_ = 10ms;

  std::size_t next_ = 0;
  Time restUntil_{};
  /// The worker whose move has not yet taken effect.
  WorkerId awaited_ = WorkerId::None;
  /// What the workers' clocks are to gain once the servers' have.
  Duration passing_{};
  /// By worker: the step of the call at which it stands.
  std::vector<std::optional<Step>> standing_;
};

}  // namespace locklab
