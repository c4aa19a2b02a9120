#pragma once

#include <vector>

#include "core/run/account.h"
#include "core/run/survey.h"

namespace locklab {

/// Keeps the account of a server that the lab can only look at. What differs between two surveys
/// has changed. Its author is the one call in between that fits it; if two fit, it is unknown.
class Sampler {
 public:
  struct Outcome {
    /// The survey found just what was known.
    bool isUnchanged = true;
    /// MySQL's lock is with one of several workers, none of which can say so.
    bool isSilentlyHeld = false;
  };

  Sampler(const RunHeader& run, const State& state, Account& account)
      : run_(run), state_(state), account_(account), acts_(state.workers.size()) {}

  /// Takes each event of the history. True if the server may have changed with it.
  bool note(const Event& event);
  Outcome reconcile(Survey& survey, Time now);

 private:
  /// The last calls of one sort that may have had an effect.
  struct Span {
    bool fits(Time since) const { return isOpen || until >= since; }

    Time from = Time::max();
    Time until = Time::min();
    /// Nothing if they were for several.
    std::optional<LockId> lock{};
    bool isOpen = false;
  };
  struct Acts {
    Span release;
    Span renewal;
    /// Any other that could remove or overwrite something.
    Span change;
  };

  Span* spanOf(const Event& call);
  void followRowLock(const Event& event);
  /// False if it cannot be told.
  bool findRowLocksOwner(Event& lock, Outcome& outcome) const;
  bool isSame(const Item& entry, RequestId seen) const;
  void remove(const Item& item, WorkerId successor, Time now);
  std::pair<Removal, WorkerId> causeOf(const Item& entry, WorkerId successor, Time now) const;

  const RunHeader& run_;
  const State& state_;
  Account& account_;
  std::vector<Acts> acts_;
  Time lastSince_{};
  /// The last request to be granted MySQL's row, unless it is known to have lost or released it.
  RequestId rowsHolder_;
  bool hasHolderDropped_ = false;
  std::int64_t itemEvents_ = 0;
};

}  // namespace locklab
