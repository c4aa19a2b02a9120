#pragma once

#include <unordered_map>

#include "core/analysis/finding.h"
#include "core/analysis/permit_log.h"
#include "core/analysis/request_log.h"
#include "core/analysis/wait_graph.h"
#include "core/history/run_header.h"

namespace locklab {

/// Works out why things went wrong. The checks decide only that they did.
///
/// A fault is blamed only if the request would have been in time without it. Each method explains
/// the moment of the last event that was added.
class Causes {
 public:
  explicit Causes(const RunHeader& header)
      : lock_(header.lock),
        texts_(header.texts),
        lockNames_(header.hasNamedLocks() ? header.lockNames : std::vector<std::string>{}),
        logs_(header.scenario, header.lock),
        hasReaders_(header.scenario.hasReaders()) {}

  /// `state` is the state after the event.
  void add(const Event& event, const State& state);

  /// One of the two sales of a lost update.
  struct Sale {
    WorkerId worker;
    Time readAt;
    Time writtenAt;
    std::int32_t token;
  };

  /// Nothing while the history shows no reason: a removal can be reported after the next grant.
  std::optional<Cause> ofTwoHolders(WorkerId earlier, WorkerId newcomer, LockId lock) const;
  static Cause ofTwoHoldersUnknown(WorkerId earlier, WorkerId newcomer, Time at);
  const LockDesign& lock() const { return lock_; }
  /// Of a script's two holders with no other cause, it is known that the script let both in.
  void sayWhatIsKnown(Message& text) const;
  /// Says which lock it is about, if there are several.
  Message about(LockId lock, Message text) const;
  /// Both wrote `value`, and `later` has just done so.
  Cause ofLostUpdate(const Sale& earlier, const Sale& later, std::int32_t value) const;
  /// The reader has just read `after`, and had read `before` at `readAt`.
  Cause ofChangeUnderReader(WorkerId reader, Time readAt, std::int32_t before, WorkerId writer,
                            std::int32_t after, Time now) const;
  /// Each waits for the next.
  Cause ofDeadlock(const std::vector<WorkerId>& cycle, const State& state) const;
  Cause ofStuck(const std::vector<WorkerId>& waiters, const State& state) const;
  /// What a worker that is waiting at `now` waits for.
  Message ofWait(WorkerId waiter, Time now, const State& state) const;

  const RequestLogs& logs() const { return logs_; }
  WaitGraph waitGraph(const State& state) const { return {lock_, state, logs_}; }

 private:
  /// The request that held the lock without the server's backing, and the one that got in.
  struct Overlap {
    const RequestLog& loser;
    WorkerId other;
    Time otherGotInAt;
  };

  /// One of two requests that were at the stock together.
  struct Party {
    const RequestLog& log;
    Time readAt;
  };

  Argument nameOf(LockId lock) const;
  Duration latencyOf(const RequestLog& log) const;
  Duration workOf(const RequestLog& log) const;

  // overlap_causes.cpp
  /// Why their locks did not keep them apart. The flag is set if that was a pause of the second
  /// after its read.
  Cause explainMeeting(const Party& first, const Party& second, Time at,
                       bool* wasPausedAfterRead = nullptr) const;
  Duration spentOnLaterTakes(const RequestLog& log, Time until) const;
  Cause explain(const Overlap& overlap) const;
  bool renews(const RequestLog& log) const;
  Message explainExpiry(const Overlap& overlap) const;
  const Stall* stallThatStoppedRenewals(const RequestLog& log) const;
  const Stall* stallThatProlonged(const RequestLog& log, Time from, Time due, Time until) const;
  const Stall* stallBehind(const Overlap& overlap) const;
  Cause explainUnguardedRace(const RequestLog& first, const Sale& earlier, const Sale& later,
                             std::int32_t value) const;

  // wait_causes.cpp
  Cause blameOwner(Phrase phrase, const Item& entry, WorkerId waiter, Phrase fate = {}) const;
  Cause explainEntry(const Item& entry, WorkerId waiter, const State& state) const;
  std::optional<Cause> explainWait(WorkerId waiter, bool isLast, const State& state) const;
  std::optional<Cause> explainForeignWait(WorkerId waiter, const State& state) const;
  std::optional<Cause> explainWatchCycle(WorkerId waiter, const State& state) const;
  std::optional<Cause> explainUncommitted(WorkerId waiter, const State& state) const;
  std::optional<Cause> explainLostPermits(WorkerId waiter, const State& state) const;
  std::optional<Cause> explainMinorities(WorkerId waiter, const State& state) const;
  std::optional<Cause> explainNoEntry(WorkerId waiter, const State& state) const;
  WorkerId mutexOwner(WorkerId waiter, const State& state) const;
  std::optional<Phrase> fateOf(RequestId id, const State& state) const;

  LockDesign lock_;
  std::shared_ptr<const Texts> texts_;
  /// Empty if there is only the default one.
  std::vector<std::string> lockNames_;
  RequestLogs logs_;
  PermitLog permits_;
  /// By the value that they wrote: requests that had met trouble, in case a repeat needs them.
  std::unordered_map<std::int32_t, RequestLog> troubledWriters_;
  bool hasReaders_;
  /// The last few writes, of which a reader may have seen one.
  std::deque<std::pair<std::int32_t, RequestLog>> recentWriters_;
  /// The one whose value the last write repeated.
  std::optional<RequestLog> overwritten_;
};

}  // namespace locklab
