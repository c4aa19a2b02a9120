#pragma once

#include <cstdint>

#include "core/history/request_id.h"
#include "core/history/texts.h"

namespace locklab {

/// Recordings store the numbers of the enumerators in this file: add new ones at the end.
enum class Kind : std::uint8_t {
  // What a worker does and believes.
  Joined,        ///< Connected, at first or after a kill. value: its process id; content: the
                 ///< library that its driver names.
  RequestBegan,  ///< As TakeBegan, for its first take.
  Called,    ///< number, server, step, purpose, name, command; value: the stock to write; detail: 1
             ///< if aside.
  Answered,  ///< As Called, with detail: Status; content; value: the stock read; id: the one read.
  Slept,     ///< detail: Sleep; name: what it waits for; value: ms, if it has a deadline;
  ///< version: how many sleeps ago a script stood just where it stands, if known.
  Granted,       ///< id, lock, mode; value: the fencing token, or 0.
  WorkBegan,     ///< value: ms.
  ReleaseBegan,  ///< id, lock; detail: 1 if the hold has ended already, with a LockLost.
  RequestEnded,
  Finished,
  StepReached,  ///< It waits for the lab to fire a fault. value: the fault's index.
  Paused,       ///< value: 1 if by SIGSTOP.
  Resumed,
  Died,           ///< Some time since `since()`. detail: Death; content: how its driver ended.
  SessionOpened,  ///< value: the timeout that the server granted, in ms.
  Heartbeat,      ///< The server answered a ping.
  SessionLost,    ///< It learnt of the loss. detail: Subscription.
  Probed,         ///< A round trip begun at `since()` found nothing on its way. value: the round.

  // What is true on the servers. `worker` is who did it, if that is known, and `id` the owner.
  EntryCreated,  ///< number, server, name, form, content, version; detail: Lease; value: the TTL in
                 ///< ms.
  EntryRenewed,  ///< As EntryCreated.
  EntryRemoved,  ///< Some time since `since()`. number, name; detail: Removal.
  WatchSet,      ///< name; number and id of the entry there, if it is known; detail: Watching.
  WatchFired,    ///< As WatchSet, with detail: WatchCause; value: 1 if it is a script's.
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

  // What is on the servers and does not stand for the lock, such as a counter or a waiting list.
  DataSet,      ///< As EntryCreated. With the number of an entry, that has new content.
  DataRemoved,  ///< As EntryRemoved.

  // Of requests that are more than one sale under one mutex.
  TakeBegan,  ///< id, lock, mode; name: the lock's, unless it is the default; value: the patience
              ///< in ms; detail: 1 if it has one.
  GaveUp,     ///< id, lock.
  Served,     ///< A reader or a permit's holder has done its work.
  Abandoned,  ///< The request ends where it stands, and its holds with it.

  // Of scripts and drivers.
  LockLost,  ///< id, lock. The hold ends, and the job stops.
  Printed,   ///< content.

  // Of runs that follow moves.
  Stood,  ///< Before a call, until a move names it. step, command; detail: 1 if it has just slept.
  MoveMissed,  ///< value: the index of the move that could not be made.

  DriverFailed,  ///< Its library threw, which ends a take that is waiting. content: the error.
};

/// What a call is for: all that the analysis knows of its command.
enum class Purpose : std::uint8_t {
  /// It may change or remove anything.
  Change,
  /// It makes something only where there is nothing.
  Claim,
  Look,
  /// The server answers when the worker's turn has come.
  Await,
  InProcess,
  AwaitInProcess,
  ReadStock,
  /// It awaits the lock on the stock's row, and reads that.
  LockStock,
  WriteStock,
  /// It cannot undo another write. An update in a transaction counts at its commit.
  WriteStockIfUnchanged,
  /// The server works the new stock out.
  TakeFromStock,
  /// An update in a transaction, whose commit is the write.
  PrepareStock,
};

constexpr bool isLocal(Purpose purpose) {
  return purpose == Purpose::InProcess || purpose == Purpose::AwaitInProcess;
}

/// Whether the answer may wait for another worker.
constexpr bool blocks(Purpose purpose) {
  return purpose == Purpose::Await || purpose == Purpose::AwaitInProcess ||
         purpose == Purpose::LockStock;
}

constexpr bool readsStock(Purpose purpose) {
  return purpose == Purpose::ReadStock || purpose == Purpose::LockStock;
}

constexpr bool writesStock(Purpose purpose) {
  return purpose == Purpose::WriteStock || purpose == Purpose::WriteStockIfUnchanged ||
         purpose == Purpose::TakeFromStock;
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
  return status == Status::Ok || status == Status::Refused || status == Status::Missing ||
         status == Status::Fenced;
}

enum class Sleep : std::uint8_t {
  UntilRetry,
  UntilNotified,
  /// For a notification or an answer, but no longer than a deadline.
  UntilDue,
  /// In a call that the server answers when the lock is free.
  UntilAnswered,
  /// Its driver has been asked for the lock, and has not had it at the first try. Its
  /// `value` is 1 if the next try follows at once.
  InLibrary,
};
enum class Watching : std::uint8_t {
  /// A znode or a channel.
  Name,
  /// The worker stands in a waiting list on the server.
  Turn,
};
enum class WatchCause : std::uint8_t { Deleted, Changed, Created, ChildrenChanged, Message };
/// Of a SessionLost: whether all that it lost was a subscription.
enum class Subscription : std::uint8_t { No, Yes };

/// How a server keeps an item. A field or member of a Redis key is an item of its own.
enum class Form : std::uint8_t {
  String,
  HashField,
  SetMember,
  SortedSetMember,
  List,
  Znode,
  Row,
  DatabaseLock
};
enum class Death : std::uint8_t { SocketsCut, Sigkill, FromOutside, DriverExited };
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
  TakenOver,
  RemovedByFault,
  /// Between two samples, in which several calls could have done it.
  Unknown,
};
enum class Ending : std::uint8_t { Finished, Stuck, TimeLimit, Stopped, Failed, CutShort };

/// One thing that happened. Which members matter depends on `kind`.
struct Event {
  Time at{};
  std::uint32_t lagUs = 0;
  WorkerId worker = WorkerId::None;
  std::int32_t value = 0;
  RequestId id{};
  /// Ties the events of one call, item or fault together. A worker numbers its calls, the run its
  /// items in the order of their making, and the scenario its faults.
  std::int32_t number = 0;
  /// How often a znode has been set.
  std::int32_t version = 0;
  /// The key, znode or table, less the run's prefix.
  TextId name{};
  TextId command{};
  /// An answer, an item's value or a message.
  TextId content{};
  /// The line that caused it. From the grant to the start of the release that is in the shared
  /// request, unless the recipe does its own work. Otherwise it is in the recipe.
  std::uint16_t line = 0;
  LockId lock{};
  Kind kind{};
  Server server{};
  Step step{};
  Purpose purpose{};
  Form form{};
  Mode mode{};
  std::uint8_t detail = 0;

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
static_assert(sizeof(Event) <= 64);

// Of a Called or Answered event.
constexpr bool readsStock(const Event& call) {
  return readsStock(call.purpose);
}
constexpr bool writesStock(const Event& call) {
  return writesStock(call.purpose);
}
constexpr bool isOfTheSale(const Event& call) {
  return call.step == Step::Read || call.step == Step::Write || call.step == Step::Commit;
}

/// Whether it stands between two tries of a poller.
constexpr bool separatesTries(const Event& event) {
  const auto sleep = static_cast<Sleep>(event.detail);
  return event.kind == Kind::Slept &&
         (sleep == Sleep::UntilRetry || (sleep == Sleep::InLibrary && event.value == 1));
}

constexpr bool beginsATake(Kind kind) {
  return kind == Kind::RequestBegan || kind == Kind::TakeBegan;
}

/// Whether all of the worker's holds end with this, and none by a release.
constexpr bool dropsHolds(Kind kind) {
  return kind == Kind::Died || kind == Kind::Abandoned;
}

/// Whether one hold ends with this.
constexpr bool endsAHold(const Event& event) {
  return event.kind == Kind::LockLost || (event.kind == Kind::ReleaseBegan && event.detail == 0);
}

/// Whether the event says what has become of an item on a server.
constexpr bool isAboutAnItem(Kind kind) {
  return kind == Kind::EntryCreated || kind == Kind::EntryRenewed || kind == Kind::EntryRemoved ||
         kind == Kind::DataSet || kind == Kind::DataRemoved;
}

/// Of an EntryRemoved. Samples may show only that the owner was among those that were releasing.
constexpr bool isOwnRelease(const Event& removal) {
  return static_cast<Removal>(removal.detail) == Removal::Released &&
         (removal.worker == removal.id.worker || removal.worker == WorkerId::None);
}

inline void setTexts(Event& event, const Wording& wording, Texts& texts) {
  event.name = texts.add(wording.name);
  event.command = texts.add(wording.command);
  event.content = texts.add(wording.content);
}

/// A FaultFired event. `index` is the fault's place in the scenario, or -1 for a click.
Event faultEvent(const Fault& fault, std::int32_t index);
/// What the fault was, with no time or step unless it is a loss. Times are in whole milliseconds.
Fault faultIn(const Event& fired);

}  // namespace locklab
