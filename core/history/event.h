#pragma once

#include <cstdint>

#include "core/history/name.h"

namespace locklab {

/// Recordings store the numbers of the enumerators in this file: add new ones at the end.
enum class Kind : std::uint8_t {
  // What a worker does and believes.
  Joined,        ///< Connected, at first or after a kill. value: its process id.
  RequestBegan,  ///< name.id: the request.
  Called,        ///< op, step, name; value: a TTL in ms, or the stock to write; detail: 1 if aside.
  Answered,      ///< As Called, with detail: Status, and the result in name or value.
  Slept,         ///< detail: Sleep; name: what it waits for; value: ms, if it has a deadline.
  Granted,       ///< value: the fencing token, or 0.
  WorkBegan,     ///< value: ms.
  ReleaseBegan,
  RequestEnded,
  Finished,
  StepReached,  ///< It waits for the lab to fire a fault. value: the fault's index.
  Paused,       ///< value: 1 if by SIGSTOP.
  Resumed,
  Died,           ///< Some time since `since()`. detail: Death.
  SessionOpened,  ///< value: the timeout that the server granted, in ms.
  Heartbeat,      ///< The server answered a ping.
  SessionLost,    ///< It learnt that its session had expired.
  Probed,         ///< A round trip begun at `since()` found nothing on its way. value: the round.

  // What is true on the servers.
  EntryCreated,  ///< name; detail: Lease; value: the TTL in ms. worker: who did it, if known.
  EntryRenewed,  ///< As EntryCreated.
  EntryRemoved,  ///< Some time since `since()`. name; detail: Removal.
  WatchSet,      ///< name.
  WatchFired,    ///< name; detail: WatchCause.
  StockWritten,  ///< value.
  StockSeen,     ///< value, as the lab read it. detail: 1 if read back at the end.
  Surveyed,      ///< A read begun at `since()` found just the known entries.
                 ///< value: 1 if it also found MySQL's lock held by a worker that cannot say so.

  // What the lab does.
  FaultFired,   ///< See `faultEvent`.
  FaultMissed,  ///< As FaultFired, but there was nothing to hit.
  RunEnded,     ///< detail: Ending.

  // More of what a worker does and suffers.
  StartedOver,   ///< It gave up a hold that was broken, and waits again in the same request.
  CutOff,        ///< value: the ServerSet that it cannot reach, which is empty once healed.
  Delayed,       ///< value: its latency now, in µs.
  ClockJumped,   ///< value: how far its clock is now off, in ms.
  Disconnected,  ///< value: the ServerSet to which its connections dropped.
};

/// A call to a server.
enum class Op : std::uint8_t {
  None,
  Ping,
  RedisSetIfAbsent,
  RedisGet,
  RedisSet,
  RedisDelete,
  RedisScript,
  ZkCreate,
  ZkGet,
  ZkWatch,
  ZkList,
  ZkSet,
  ZkDelete,
  ZkEndSession,  ///< The lab's alone: ends the session of name.id.worker.
  ZkWatchExists,
  ZkHandOver,
  RedisExpire,
  RedisGetSet,
  RedisDecrement,
  RedisSubscribe,
  RedisUnsubscribe,
  RedisBlockingPop,
  SqlSelect,
  SqlUpdate,
  SqlUpdateIfUnchanged,
  SqlSelectForUpdate,
  SqlUpdateUncommitted,
  SqlCommitSale,
  SqlCommit,
  SqlInsert,
  SqlDeleteExpired,
  SqlDelete,
  SqlGetLock,
  SqlReleaseLock,
  // The lab's alone, except that a worker may set the TTL of its own row.
  SqlCreateTables,
  SqlDropTables,
  SqlSetTtl,
  SqlIsRowLocked,
  SqlIsNameLocked,
  SqlKill,
  // Within a process.
  MutexLock,
  MutexUnlock,
  LatchAwait,
  LatchOpen,
  // The lab's alone, on any server that others share. They are never recorded.
  KeepRunAlive,  ///< value: the number of workers.
  IsRunAlive,
  ListRuns,
};
/// Of those that a recording may hold.
inline constexpr Op lastOp = Op::LatchOpen;

constexpr bool isLocal(Op op) {
  return op >= Op::MutexLock && op <= Op::LatchOpen;
}
/// Whether the answer may wait for another worker.
constexpr bool blocks(Op op) {
  return op == Op::RedisBlockingPop || op == Op::SqlSelectForUpdate || op == Op::SqlGetLock ||
         op == Op::MutexLock || op == Op::LatchAwait;
}
constexpr Server productOf(Op op) {
  if (op >= Op::SqlSelect) return Server::MySql;
  return op >= Op::ZkCreate && op <= Op::ZkHandOver ? Server::ZooKeeper : Server::Redis;
}

enum class Status : std::uint8_t {
  Ok,
  Refused,         ///< The name is taken, or a script changed nothing.
  Missing,         ///< No such key or znode.
  SessionExpired,  ///< Not applied.
  ConnectionLost,  ///< In doubt.
  Unanswered,      ///< In doubt: the worker died or the run ended first.
  Failed,          ///< The server reported an error, which ends the run.
  Fenced,          ///< The store has seen a higher token.
  TimedOut,        ///< In doubt.
  RolledBack,      ///< Not applied: MySQL undid it after a deadlock or too long a wait.
  Busy,            ///< Not applied: Redis is loading its data, or running a long script.
};

constexpr bool inDoubt(Status status) {
  return status == Status::ConnectionLost || status == Status::Unanswered ||
         status == Status::TimedOut;
}
/// Whether the call certainly had no effect, and may have one if it is sent again.
constexpr bool maySendAgain(Status status) {
  return status == Status::SessionExpired || status == Status::RolledBack || status == Status::Busy;
}

/// Whether the server carried out the call and said how it went.
constexpr bool isAnswer(Status status) {
  return status <= Status::Missing || status == Status::Fenced;
}

enum class Sleep : std::uint8_t {
  UntilRetry,
  UntilNotified,
  /// For a notification or an answer, but no longer than a deadline.
  UntilDue,
  /// In a call that the server answers when the lock is free.
  UntilAnswered,
};
enum class WatchCause : std::uint8_t { Deleted, Changed, Created };
enum class Death : std::uint8_t { SocketsCut, Sigkill, FromOutside };
/// What ends an entry that nobody removes.
enum class Lease : std::uint8_t {
  None,
  Ttl,
  Session,
  Connection,
  /// A time in its value, after which others may take it over.
  Deadline,
};
enum class Removal : std::uint8_t {
  Released,
  Expired,
  ExpiredByFault,
  FromOutside,
  ServerLostIt,
  ConnectionDropped,
  TakenOver
};
enum class Ending : std::uint8_t { Finished, Stuck, TimeLimit, Stopped, Failed, CutShort };

/// One thing that happened. Which members matter depends on `kind`.
struct Event {
  Time at{};
  std::uint32_t lagUs = 0;
  WorkerId worker = WorkerId::None;
  std::int32_t value = 0;
  RequestId id{};
  std::int32_t sequence = 0;
  /// The line that caused it. From the grant to the start of the release that is in the shared
  /// request, unless the recipe does its own work. Otherwise it is in the recipe.
  std::uint16_t line = 0;
  Kind kind{};
  Op op = Op::None;
  Step step{};
  Object object = Object::None;
  std::uint8_t detail = 0;

  Name name() const { return {object, id, sequence}; }
  Event& about(const Name& name) {
    object = name.object;
    id = name.id;
    sequence = name.sequence;
    return *this;
  }

  template <class Detail>
  Detail as() const {
    return static_cast<Detail>(detail);
  }
  template <class Detail>
  Event& with(Detail what) {
    detail = static_cast<std::uint8_t>(what);
    return *this;
  }

  /// What is learnt late happened between `since()` and `at`.
  Time since() const { return at - std::chrono::microseconds{lagUs}; }
  Event& happenedSince(Time earliest) {
    const auto lag = std::chrono::ceil<std::chrono::microseconds>(at - earliest).count();
    lagUs = static_cast<std::uint32_t>(lag < 0 ? 0 : lag > UINT32_MAX ? UINT32_MAX : lag);
    return *this;
  }

  bool operator==(const Event&) const = default;
};
static_assert(sizeof(Event) == 40);

// Of a Called or Answered event.

constexpr bool readsStock(const Event& call) {
  return call.step == Step::Read || call.op == Op::SqlSelectForUpdate;
}
/// An update in a transaction counts at its commit.
constexpr bool writesStock(const Event& call) {
  return call.op == Op::SqlCommitSale ||
         (call.step == Step::Write && call.op != Op::SqlUpdateUncommitted);
}
constexpr Server serverOf(const Event& call) {
  const bool onNode =
      call.object == Object::Lock && call.sequence >= 1 && call.sequence <= redlockNodes;
  return onNode ? redlockNode(call.sequence) : productOf(call.op);
}

/// A FaultFired event. `index` is the fault's place in the scenario, or -1 for a click.
Event faultEvent(const Fault& fault, std::int32_t index);
/// What the fault was, with no time or step unless it is a loss. Times are in whole milliseconds.
Fault faultIn(const Event& fired);

}  // namespace locklab
