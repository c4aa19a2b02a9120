#pragma once

#include <list>

#include "core/analysis/finding.h"
#include "core/history/run_header.h"
#include "core/history/state.h"

namespace locklab {

/// How one worker fared.
struct WorkerFigures {
  std::int64_t grants = 0;
  std::optional<Time> firstGrant;
  Duration longestWait{};
};

/// One grant. Its place among a run's grants is its grant rank.
struct Grant {
  Duration wait;
  /// From 1. It differs from the grant rank only by overtakes that are certain.
  std::int64_t arrivalRank;
};

/// Measures waits, and counts the grants that overtook a request that certainly came earlier:
/// one whose first try was answered before the winner's first was sent. A grant passes nobody
/// that could have held the lock beside it.
class Fairness {
 public:
  explicit Fairness(const RunHeader& header)
      : sharesReads_(header.lock.sharesReads),
        requests_(header.scenario.workerCount),
        arrivals_(header.lockNames.size()),
        figures_(requests_.size()) {}
  Fairness(Fairness&&) = default;
  Fairness& operator=(Fairness&&) = default;
  ~Fairness() = default;

  /// `state` is the state after the event.
  void add(const Event& event, const State& state);

  /// Overtaking grants up to `time`.
  std::int64_t overtakesUntil(Time time) const;
  const std::vector<Grant>& grants() const { return grants_; }
  /// The shortest wait that so many in a hundred grants did not exceed; 0 with no grant.
  Duration waitAtPercentile(std::size_t percent) const;
  /// A wait that is still open counts up to `now`.
  WorkerFigures figuresOf(WorkerId id, Time now) const;
  const std::vector<Finding>& starved() const { return starved_; }

 private:
  struct Arrival {
    WorkerId worker;
    Time answeredAt;
    std::int64_t overtaken = 0;
  };
  struct Request {
    std::optional<Time> sentAt;
    std::optional<std::list<Arrival>::iterator> arrival;
    LockId lock{};
  };

  void grant(const Event& event, const State& state);
  void overtake(Arrival& earlier, Time at);
  void endWait(WorkerId id, Time at);

  bool sharesReads_;
  std::vector<Request> requests_;
  /// For each lock: the takes that wait, in the order in which their first tries were answered.
  std::vector<std::list<Arrival>> arrivals_;
  std::vector<WorkerFigures> figures_;
  std::vector<Grant> grants_;
  std::vector<Time> overtakes_;
  std::vector<Finding> starved_;
};

}  // namespace locklab
