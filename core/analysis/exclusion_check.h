#pragma once

#include "core/analysis/finding.h"
#include "core/history/state.h"

namespace locklab {

/// Finds holds that overlap, and releases that removed another worker's lock.
class ExclusionCheck {
 public:
  explicit ExclusionCheck(std::size_t workers) : workers_(workers) {}

  /// `state` is the state after the event.
  void add(const Event& event, const State& state);

  Verdict verdictAt(Time time) const;
  std::int32_t mostHolders() const;
  std::int64_t foreignReleases() const { return foreignCount_; }
  void collect(std::vector<Finding>& findings) const;

 private:
  struct LostLease {
    Phrase cause;
    Time at;
    WorkerId remover;
  };
  struct Hold {
    std::optional<Time> heldSince;
    std::optional<LostLease> lostLease;
    bool clockIsAhead = false;
  };
  /// A grant made while others held the lock.
  struct Overlap {
    Time at;
    std::int32_t holders;
  };

  void grant(const Event& event, const State& state);
  void remove(const Event& event, const State& state);
  void withdraw(const Event& death);
  Phrase causeOf(const Event& removal, const State& state) const;
  Message explain(WorkerId first, WorkerId second, Time at, const State& state) const;

  std::vector<Hold> workers_;
  std::vector<Overlap> overlaps_;
  std::optional<Time> doubtfulAt_;
  bool anyGrant_ = false;
  std::int64_t foreignCount_ = 0;
  std::vector<Finding> twoHolders_;
  std::vector<Finding> foreign_;
};

}  // namespace locklab
