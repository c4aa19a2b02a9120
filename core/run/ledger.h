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
    /// Its connection to MySQL has dropped, and the server has yet to hear of it.
    bool hasDropped = false;
    Time expiredByFaultAt = Time::min();
    /// Its delete that is on its way has already been taken for a removal.
    bool deleteSpent = false;
    /// Its last entry was removed by another worker.
    bool robbed = false;
    /// For each Redlock node, or at 0: its last entry to go, and when.
    std::array<std::pair<Name, Time>, redlockNodes + 1> lastRemoved{};
  };

  Account* accountOf(WorkerId id);
  Time sentAt(const Event& fact);
  void answer(const Event& event);
  void closeCalls(WorkerId id, Time now);

  void noteFault(const Event& event);
  void deliverDrop(WorkerId owner, Time now, bool passesPartition);
  void endConnectionLock(WorkerId owner, Time now, Removal cause);
  void create(const Event& event);
  void renew(Event event);
  void release(Event event);
  void learnGone(const Name& name, Time now);
  void inferRemoval(const Entry& entry, Time now);
  /// The cause, and the worker that did it.
  std::pair<Removal, WorkerId> likelyRemoval(const Entry& entry, Time now);
  void remove(const Event& event);
  bool wasRemovedSince(const Name& name, Time since);
  bool reconcile(const Sighting& sighting, Time since, Time now);

  const State& state_;
  std::function<void(const Event&)> commit_;
  std::vector<Account> accounts_;
  /// The workers with a delete on its way that removes the lock whoever owns it.
  std::vector<WorkerId> blindDeleters_;
  /// Such a delete that succeeded before the entry it removed had been reported.
  std::optional<Event> earlyDelete_;
  /// For each Redlock node, or at 0: when it last lost its keys.
  std::array<Time, redlockNodes + 1> forgotAt_;
  Time connectionsDroppedAt_ = Time::min();
  Time lastSurveySince_{};
  Time lastStockWriteAt_ = Time::min();
};

}  // namespace locklab
