#pragma once

#include <functional>

#include "core/history/state.h"
#include "core/run/survey.h"

namespace locklab {

/// Turns what workers and surveys report into one consistent account of the server.
///
/// Reports come in the order in which they were read, not the order in which the server acted: a
/// successor's create can come before the release that made room for it, and nobody reports an
/// expiry. After the ledger, each entry is created once and removed once, with a cause, and each
/// call is answered once.
class Ledger {
 public:
  /// `commit` must apply each event to `state` before it returns.
  Ledger(const State& state, std::function<void(const Event&)> commit);

  void accept(Event event);
  /// True if the survey found just what was known.
  bool reconcile(const Survey& survey, Time now);
  /// Marks every call still open as unanswered.
  void closeCalls(Time now);

 private:
  struct Account {
    /// Called events with no answer yet, oldest first.
    std::vector<Event> openCalls;
    bool releaseSent = false;
    Time expiredByFaultAt = Time::min();
    Name lastRemoved;
    Time lastRemovedAt = Time::min();
  };

  Account* accountOf(WorkerId id);
  Time sentAt(const Event& fact);
  void answer(const Event& event);
  void closeCalls(WorkerId id, Time now);

  void create(const Event& event);
  void release(Event event);
  void learnGone(const Name& name, Time now);
  void inferRemoval(const Entry& entry, Time now);
  Removal likelyRemoval(const Entry& entry, Time now);
  void remove(const Event& event);
  bool wasRemovedSince(const Name& name, Time since);
  bool reconcile(const Sighting& sighting, Time since, Time now);

  const State& state_;
  std::function<void(const Event&)> commit_;
  std::vector<Account> accounts_;
  Time lastSurveySince_{};
  Time lastStockWriteAt_ = Time::min();
};

}  // namespace locklab
