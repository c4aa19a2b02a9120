#pragma once

#include <cstdint>

#include "core/history/name.h"

namespace locklab {

/// Recordings store the numbers of the enumerators in this file: add new ones at the end.
enum class Kind : std::uint8_t {
  // What a worker does and believes.
  Joined,        ///< Connected, at first or after a kill. value: its process id.
  RequestBegan,  ///< name.id: the request.
  Called,        ///< op, step, name; value: the TTL in ms, or the stock to write.
  Answered,      ///< As Called, with detail: Status, and the result in name or value.
  Slept,         ///< detail: Sleep; name: what it waits for; value: ms, if it has a deadline.
  Granted,
  WorkBegan,  ///< value: ms.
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

  // What the lab does.
  FaultFired,   ///< detail: FaultKind; value: ms that it lasts; sequence: its index, or -1.
  FaultMissed,  ///< As FaultFired, but there was nothing to hit.
  RunEnded,     ///< detail: Ending.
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
};

enum class Status : std::uint8_t {
  Ok,
  Refused,         ///< The name is taken, or a script changed nothing.
  Missing,         ///< No such key or znode.
  SessionExpired,  ///< Not applied.
  ConnectionLost,  ///< In doubt.
  Unanswered,      ///< In doubt: the worker died or the run ended first.
  Failed,          ///< The server reported an error, which ends the run.
};

constexpr bool inDoubt(Status status) {
  return status == Status::ConnectionLost || status == Status::Unanswered;
}
/// Whether the server carried out the call and said how it went.
constexpr bool isAnswer(Status status) {
  return status <= Status::Missing;
}

enum class Sleep : std::uint8_t { UntilRetry, UntilNotified };
enum class WatchCause : std::uint8_t { Deleted, Changed };
enum class Death : std::uint8_t { SocketsCut, Sigkill, FromOutside };
/// What ends an entry that nobody removes.
enum class Lease : std::uint8_t { None, Ttl, Session };
enum class Removal : std::uint8_t { Released, Expired, ExpiredByFault, FromOutside };
enum class Ending : std::uint8_t { Finished, Stuck, TimeLimit, Stopped, Failed, CutShort };

/// One thing that happened. Which members matter depends on `kind`.
struct Event {
  Time at{};
  std::uint32_t lagUs = 0;
  WorkerId worker = WorkerId::None;
  std::int32_t value = 0;
  RequestId id{};
  std::int32_t sequence = 0;
  /// The line that caused it: in the request for read, work and write, else in the recipe.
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

}  // namespace locklab
