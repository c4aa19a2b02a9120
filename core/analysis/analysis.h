#pragma once

#include "core/analysis/deadlock_check.h"
#include "core/analysis/driver_log.h"
#include "core/analysis/exclusion_check.h"
#include "core/analysis/fairness.h"
#include "core/analysis/fault_log.h"
#include "core/analysis/progress_check.h"
#include "core/analysis/stall_meter.h"
#include "core/analysis/stock_check.h"
#include "core/history/run_header.h"

namespace locklab {

/// A worker that still waited when the time limit or Stop ended the run.
struct OpenWait {
  WorkerId worker;
  Duration waited;
  Message text;
};

/// All the checks, fed one event at a time, so that verdicts appear while a run goes on.
class Analysis {
 public:
  explicit Analysis(const RunHeader& header);

  /// `state` is the state after the event.
  void add(const Event& event, const State& state);

  std::int64_t eventCount() const { return eventCount_; }
  /// The time of the last event.
  Time end() const { return end_; }

  Verdicts verdictsAt(Time time) const;
  /// The findings that stand at `time`, in order of time.
  std::vector<Finding> findingsAt(Time time) const;

  /// The longest first, and no more than there can be findings of a kind.
  const std::vector<OpenWait>& openWaits() const { return openWaits_; }
  /// What the verdicts leave unsaid at a run's end: what befell drivers, which faults missed, and
  /// who still waited.
  std::vector<Message> remarks() const;

  const Causes& causes() const { return causes_; }
  const DriverLog& drivers() const { return drivers_; }
  const FaultLog& faults() const { return faults_; }
  const ExclusionCheck& exclusion() const { return exclusion_; }
  Duration longestStall() const { return stalls_.longestUntil(end_); }
  const DeadlockCheck& deadlocks() const { return deadlocks_; }
  const StockCheck& stock() const { return stock_; }
  const ProgressCheck& progress() const { return progress_; }
  const Fairness& fairness() const { return fairness_; }

 private:
  void noteOpenWaits(const State& state);

  bool hasLock_;
  bool usesStock_;
  std::int64_t eventCount_ = 0;
  Time end_{};
  Causes causes_;
  DriverLog drivers_;
  FaultLog faults_;
  ExclusionCheck exclusion_;
  DeadlockCheck deadlocks_;
  StallMeter stalls_;
  StockCheck stock_;
  ProgressCheck progress_;
  Fairness fairness_;
  std::vector<OpenWait> openWaits_;
};

}  // namespace locklab
