#pragma once

#include "core/analysis/causes.h"
#include "core/history/state.h"

namespace locklab {

/// Finds holds that overlap, and releases that removed another worker's lock.
class ExclusionCheck {
 public:
  explicit ExclusionCheck(std::size_t workers) : heldSince_(workers) {}

  /// `state` is the state after the event.
  void add(const Event& event, const State& state, const Causes& causes);

  Verdict verdictAt(Time time) const;
  std::int32_t mostHolders() const;
  std::int64_t foreignReleases() const { return foreignCount_; }
  void collect(std::vector<Finding>& findings) const;

 private:
  /// A grant made while others held the lock.
  struct Overlap {
    Time at;
    std::int32_t holders;
  };

  void grant(const Event& event, const State& state, const Causes& causes);
  void remove(const Event& event, const State& state);
  void withdraw(const Event& death);
  void explainLate(const Causes& causes);

  std::vector<std::optional<Time>> heldSince_;
  std::vector<Overlap> overlaps_;
  std::optional<Time> doubtfulAt_;
  bool anyGrant_ = false;
  std::int64_t foreignCount_ = 0;
  std::vector<Finding> twoHolders_;
  /// Whether any of those may still get a cause.
  bool anyUnexplained_ = false;
  std::vector<Finding> foreign_;
};

}  // namespace locklab
