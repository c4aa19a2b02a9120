#pragma once

#include "core/analysis/causes.h"
#include "core/history/state.h"

namespace locklab {

/// Decides from the history whether a run is stuck.
///
/// It is stuck when nothing is pending, and since the last change a survey has confirmed the
/// server's entries, each poller has failed a try and each sleeper has made a round trip. Locks
/// that are renewed for holders that can never finish need two renewals instead.
class ProgressCheck {
 public:
  explicit ProgressCheck(const RunHeader& header);

  /// `state` is the state after the event.
  void add(const Event& event, const State& state, const Causes& causes);

  /// The time of the last event that could let a waiter in.
  Time quietSince() const { return quietSince_; }
  /// Someone waits and nothing is pending, though that may not be confirmed yet.
  bool looksStuck(const State& state) const;
  bool isStuck() const { return !episodes_.empty() && episodes_.back().withdrawnAt == Time::max(); }
  /// Every worker is done, dead, paused or cut off, and none will come back by itself.
  bool isOver(const State& state) const;

  Verdict verdictAt(Time time) const;
  /// The finding that stands at `time`, if any. A later fault can withdraw it.
  const Finding* findingAt(Time time) const;

 private:
  struct Waiter {
    /// A pause or death of it ends by itself.
    bool comesBack = false;
    /// When the last partition of it that has an end will heal, until that is seen.
    std::optional<Time> healsAt;
    /// A script's last sleep had a limit, so it will look again by itself.
    bool polls = false;
    /// When it was last seen to have come full circle with nothing changed, and its tries since the
    /// last change.
    Time circledAt = Time::min();
    std::int64_t triesInQuiet = 0;
    Time sleptAt{};
    /// When the patience of its take ends, if it has any.
    std::optional<Time> deadline;
    Time tryBeganAt = Time::max();
    /// When its newest failed try or empty round trip began.
    Time confirmedAt = Time::min();
    /// Its last call was broken off, and it sends the same again.
    bool asksAgain = false;
    /// Its library has been seen to wait in this take.
    bool hasWaited = false;
    /// Of its last call.
    Step step{};
  };
  struct Episode {
    Finding finding;
    Time withdrawnAt = Time::max();
    /// A fault withdraws it, but only a request that gets on, or the end, shows that it is over.
    Time clearedAt = Time::max();
  };

  const Episode* lastEpisodeAt(Time time) const;
  bool isChange(const Event& event, const State& state) const;
  void noteFault(const Event& event, const State& state);
  bool isOut(WorkerId id, const State& state) const;
  bool canStillFire(const Fault& fault, const State& state) const;
  bool isRenewedInVain(const State& state) const;
  bool isRenewedInVain(const Item& entry, const State& state) const;
  bool isBehindAnUncommittedSale(WorkerId id, const State& state) const;
  bool waitsForGood(WorkerId id, bool isRenewed, const State& state) const;
  bool canNeverHaveAMajority(WorkerId id, const State& state) const;
  bool mayBeSilentlyHeld(const State& state) const;
  void confirm(const Event& survey, const State& state, const Causes& causes);

  // progress_of_scripts.cpp
  void noteScriptsSleep(const Event& event);
  std::optional<bool> isChangeOfAScript(const Event& event, const State& state) const;
  bool pollsInVain(WorkerId id) const;

  // progress_of_libraries.cpp
  bool isChangeOfALibrary(const Event& event) const;
  static bool waitsForItsLibrary(const WorkerState& worker);
  bool isKeptAliveByALibrary(const Item& item) const;
  Time endOfBenefitOfDoubt(WorkerId id, const State& state) const;

  Scenario scenario_;
  bool hasLateCommits_;
  LockDesign lock_;
  std::vector<bool> fired_;
  std::vector<Waiter> waiters_;
  /// Where `isOver` looks first, so that it need not pass all who have finished.
  mutable std::size_t lastBusy_ = 0;
  Time quietSince_{};
  std::int64_t renewalsInQuiet_ = 0;
  std::vector<Episode> episodes_;
  std::optional<Time> unknownAt_;
};

}  // namespace locklab
