#pragma once

#include "core/analysis/causes.h"
#include "core/history/state.h"

namespace locklab {

/// Finds grants that give a lock too many holders, and releases that removed another worker's lock.
class ExclusionCheck {
 public:
  explicit ExclusionCheck(std::size_t workers) : holds_(workers) {}

  /// `state` is the state after the event.
  void add(const Event& event, const State& state, const Causes& causes);

  Verdict verdictAt(Time time) const;
  std::int32_t mostHolders() const;
  std::int64_t foreignReleases() const { return foreignCount_; }
  void collect(std::vector<Finding>& findings, const Causes& causes) const;

 private:
  struct Held {
    LockId lock;
    Mode mode;
    Time since;
  };
  /// A grant made while others held the lock.
  struct Overlap {
    Time at;
    LockId lock;
    std::int32_t holders;
    std::int32_t writers;
  };

  bool isViolation(const Overlap& overlap) const {
    return overlap.holders > permits_ && (permits_ > 1 || overlap.writers > 0);
  }
  void grant(const Event& event, const State& state, const Causes& causes);
  void remove(const Event& event, const State& state);
  void withdraw(const Event& death, const Held& held);
  void explainLate(const Causes& causes);

  std::int32_t permits_ = 1;
  /// For each worker, the outermost first.
  std::vector<std::vector<Held>> holds_;
  /// The violations, and the grants that gave a lock more holders than any before.
  std::vector<Overlap> overlaps_;
  std::int32_t mostSoFar_ = 0;
  std::optional<Time> violatedAt_;
  std::optional<Time> doubtfulAt_;
  std::int64_t foreignCount_ = 0;
  std::vector<Finding> tooMany_;
  /// Whether any of those may still get a cause.
  bool anyUnexplained_ = false;
  std::vector<Finding> foreign_;
};

}  // namespace locklab
