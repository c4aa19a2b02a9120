#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/history/event.h"
#include "core/protocol/pool.h"
#include "core/protocol/redis_command.h"

/// What can be sent to a server, in that server's own terms.
namespace locklab {

enum class ZkVerb : std::uint8_t { Create, Get, Exists, Children, Set, Delete };

struct ZkRequest {
  static constexpr std::int32_t anyVersion = -1;

  ZkVerb verb;
  pool::String path;
  std::string data{};
  std::int32_t version = anyVersion;
  bool isEphemeral = false;
  bool isSequential = false;
  bool watches = false;
  /// Only a library makes these.
  bool isContainer = false;
};

/// Creates, sets and deletes, of which all or none are carried out.
struct ZkMulti {
  std::vector<ZkRequest> requests;
};

struct SqlStatement {
  pool::String text;
};

/// On the mutexes and the one latch that the workers of a process share.
struct ProcessCall {
  enum class Verb : std::uint8_t { LockMutex, UnlockMutex, AwaitNewLatch, OpenLatch };

  Verb verb;
  LockId mutex{};
  /// A mutex is held by a take, so a worker that takes it again waits for itself.
  std::uint32_t take = 0;
};

/// A round trip that changes nothing.
struct Ping {};

/// The lab's alone: ends a worker's ZooKeeper session, or kills its connection to MySQL.
struct EndSession {
  WorkerId worker;
};

/// A library's call to ZooKeeper that the lab only passes on.
struct OtherZkCall {
  std::string verb;
  std::string path{};
};

using Command = std::variant<Ping, RedisCommand, ZkRequest, ZkMulti, SqlStatement, ProcessCall,
                             EndSession, OtherZkCall>;

/// Whether a fault's `command` counts this call. A verb covers its variants, as EVAL does EVALSHA.
bool hasVerb(const Command& command, std::string_view verb);

/// As far as the command itself shows that. Only its sender knows that it is for the stock.
Purpose purposeOf(const Command& command);
Purpose purposeOf(const RedisCommand& command);

}  // namespace locklab
