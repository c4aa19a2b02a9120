#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/duration.h"
#include "core/scenario/script.h"

namespace locklab {

/// Workers are numbered from 1.
enum class WorkerId : std::uint32_t {
  None = 0,
  Holder = std::numeric_limits<std::uint32_t>::max()
};

constexpr std::int32_t number(WorkerId id) {
  return static_cast<std::int32_t>(id);
}
constexpr std::size_t indexOf(WorkerId id) {
  return static_cast<std::size_t>(id) - 1;
}
constexpr WorkerId workerAt(std::size_t index) {
  return static_cast<WorkerId>(index + 1);
}

/// The numbered ones are Redlock's nodes.
enum class Server : std::uint8_t {
  Redis,
  ZooKeeper,
  MySql,
  Redis1,
  Redis2,
  Redis3,
  Redis4,
  Redis5
};
inline constexpr std::array<std::string_view, 8> serverNames{
    "redis", "zookeeper", "mysql", "redis-1", "redis-2", "redis-3", "redis-4", "redis-5"};
inline constexpr std::int32_t redlockNodes = 5;
inline constexpr std::int32_t redlockMajority = 3;

/// `node` counts from 1.
constexpr Server redlockNode(std::int32_t node) {
  return static_cast<Server>(static_cast<std::int32_t>(Server::MySql) + node);
}
/// 0 for a server that is no node of Redlock's.
constexpr std::int32_t nodeNumber(Server server) {
  return server > Server::MySql
             ? static_cast<std::int32_t>(server) - static_cast<std::int32_t>(Server::MySql)
             : 0;
}
constexpr Server productOf(Server server) {
  return nodeNumber(server) > 0 ? Server::Redis : server;
}

/// A bit for each server.
enum class ServerSet : std::uint8_t { None = 0, All = 0xff };
constexpr ServerSet operator|(ServerSet set, Server server) {
  return static_cast<ServerSet>(static_cast<unsigned>(set) | 1U << static_cast<unsigned>(server));
}
constexpr ServerSet operator|(ServerSet one, ServerSet other) {
  return static_cast<ServerSet>(static_cast<unsigned>(one) | static_cast<unsigned>(other));
}
constexpr bool contains(ServerSet set, Server server) {
  return (set | server) == set;
}
std::vector<std::string_view> namesIn(ServerSet set);

// Recordings store the numbers of steps and faults: add new ones at the end.

/// The named moments of a request, at which faults can fire.
enum class Step : std::uint8_t {
  Acquire,
  List,
  Watch,
  Wait,
  Read,
  Write,
  Release,
  SetTtl,
  Subscribe,
  Renew,
  Commit
};
inline constexpr std::array<std::string_view, 11> stepNames{
    "acquire", "list",    "watch",     "wait",  "read",  "write",
    "release", "set-ttl", "subscribe", "renew", "commit"};

/// A lock's place among `Scenario::lockNames`.
enum class LockId : std::uint16_t {};
constexpr std::size_t indexOf(LockId lock) {
  return static_cast<std::size_t>(lock);
}
constexpr LockId lockAt(std::size_t index) {
  return static_cast<LockId>(index);
}
inline constexpr std::string_view defaultLockName = "lock";

enum class Mode : std::uint8_t { Write, Read };
inline constexpr std::array<std::string_view, 2> modeNames{"write", "read"};

enum class Commit : std::uint8_t { AtOnce, AfterRelease };
inline constexpr std::array<std::string_view, 2> commitNames{"at-once", "after-release"};

enum class FaultKind : std::uint8_t {
  Kill,
  Pause,
  Expire,
  ExpiryOff,
  ExpiryOn,
  Resume,
  KillProcess,
  Partition,
  Delay,
  LoseRequest,
  LoseReply,
  Disconnect,
  ClockJump,
  RestartServer,
  CutReplica,
  Failover,
  Remove,
  Abandon,
};
inline constexpr std::array<std::string_view, 18> faultNames{
    "kill",         "pause",          "expire",      "expiry-off",   "expiry-on",  "resume",
    "kill-process", "partition",      "delay",       "lose-request", "lose-reply", "disconnect",
    "clock-jump",   "restart-server", "cut-replica", "failover",     "remove",     "abandon"};

constexpr std::string_view nameOf(Server server) {
  return serverNames[static_cast<std::size_t>(server)];
}
constexpr std::string_view nameOf(Step step) {
  return stepNames[static_cast<std::size_t>(step)];
}
constexpr std::string_view nameOf(Mode mode) {
  return modeNames[static_cast<std::size_t>(mode)];
}
constexpr std::string_view nameOf(Commit commit) {
  return commitNames[static_cast<std::size_t>(commit)];
}
constexpr std::string_view nameOf(FaultKind kind) {
  return faultNames[static_cast<std::size_t>(kind)];
}
constexpr std::string_view productName(Server server) {
  return server == Server::ZooKeeper ? "ZooKeeper" : server == Server::MySql ? "MySQL" : "Redis";
}

constexpr bool flipsExpiry(FaultKind kind) {
  return kind == FaultKind::ExpiryOff || kind == FaultKind::ExpiryOn;
}
constexpr bool endsALease(FaultKind kind) {
  return kind == FaultKind::Expire || kind == FaultKind::Remove;
}

constexpr bool losesACall(FaultKind kind) {
  return kind == FaultKind::LoseRequest || kind == FaultKind::LoseReply;
}
constexpr bool hitsAServer(FaultKind kind) {
  return kind == FaultKind::RestartServer || kind == FaultKind::CutReplica ||
         kind == FaultKind::Failover;
}
constexpr bool hitsOneWorker(FaultKind kind) {
  return !flipsExpiry(kind) && !hitsAServer(kind);
}

/// Where a table's keys were set, such as "race.toml:12". The table itself is under "".
using Origins = std::map<std::string, std::string, std::less<>>;

/// In a scenario, exactly one of `at`, `before` and `after` is set. A click sets none, except
/// that a loss needs `before`: it hits the worker's next such call.
struct Fault {
  std::optional<FaultKind> kind;
  WorkerId worker = WorkerId::None;
  std::optional<Time> at;
  std::optional<Step> before;
  std::optional<Step> after;
  std::optional<std::int32_t> nth;
  std::optional<Duration> lasts;
  std::optional<Duration> by;
  std::optional<ServerSet> from;
  std::optional<Server> server;
  /// Of the step's calls, only those with this verb count.
  std::optional<std::string> command;
  Origins origins;
};

/// Of one worker's faults, this many may have a `command`.
inline constexpr std::size_t mostFaultsByCommand = 8;

/// One choice of whoever orders a run: the search, a file or a person.
struct Move {
  enum class Type : std::uint8_t {
    /// The worker makes the call at which it stands.
    Go,
    LoseRequest,
    LoseReply,
    Kill,
    Expire,
    Disconnect,
    /// Its patience runs out.
    GiveUp,
    /// Time passes for everyone.
    Wait,
  };

  bool operator==(const Move&) const = default;

  Type type = Type::Go;
  WorkerId worker = WorkerId::None;
  /// Of a Go: where the worker must stand, if that is to be checked.
  std::optional<Step> step{};
  /// Of a Wait.
  Duration time{};
};

inline constexpr std::int32_t unlimitedRequests = std::numeric_limits<std::int32_t>::max();

/// How one worker differs from the rest.
struct WorkerException {
  WorkerId id = WorkerId::None;
  std::optional<Time> start;
  std::optional<DurationRange> work;
  std::optional<DurationRange> think;
  std::optional<Duration> latency;
  std::optional<std::int32_t> requests;
  std::optional<std::vector<std::string>> takes;
  std::optional<Duration> gap;
  std::optional<Mode> mode;
  std::optional<Duration> patience;
  std::optional<Commit> commit;
  std::optional<Duration> ttl;
  Origins origins;
};

/// What one worker does, with its exceptions applied.
struct Workload {
  Time start;
  DurationRange work;
  DurationRange think;
  Duration latency;
  std::int32_t requests;
  Time lastStart;
  /// Valid as long as the scenario is.
  std::span<const std::string> takes;
  Duration gap;
  std::optional<Duration> patience;
  Duration ttl;
  Mode mode;
  Commit commit;
};

/// What a request draws at random. `Own` is for the recipe.
enum class Draw : std::uint8_t { Work, Think, Own };

/// All that a user can say about a run. `keys.cpp` gives each member's name and limits.
struct Scenario {
  std::string title;
  /// With a script, only what that is called.
  std::string recipe;
  std::optional<Script> script{};
  /// The shell command of the user's own driver. Only the user can set it: no file has or keeps it.
  std::string driver{};
  std::int32_t stock = 50;
  Server store = Server::Redis;
  std::int64_t seed = 1;
  std::optional<Duration> timeLimit;

  std::int32_t workerCount = 5;
  std::int32_t processes = 0;
  std::optional<std::int32_t> threads;
  std::optional<std::int32_t> requests;
  std::optional<Duration> duration;
  DurationRange work{100ms, 100ms};
  DurationRange think{};
  Duration stagger{};
  Duration latency{};
  std::vector<std::string> takes{std::string{defaultLockName}};
  Duration gap{};
  Mode mode = Mode::Write;
  std::optional<Duration> patience;
  Commit commit = Commit::AtOnce;

  bool expiry = true;
  Duration ttl = 10s;
  Duration retry = 2ms;
  Duration session = 4s;
  bool fencing = false;
  std::int32_t permits = 1;

  std::vector<WorkerException> exceptions;
  std::vector<Fault> faults;
  /// If it is set, even to none, the workers go one call at a time until these are used up.
  std::optional<std::vector<Move>> moves{};
  Origins origins;

  /// Makes the script the recipe, under the name of its file.
  void use(Script own);

  bool has(WorkerId id) const { return number(id) >= 1 && number(id) <= workerCount; }
  Workload workloadOf(WorkerId id) const;
  /// Of all workers, with one pass over the exceptions.
  std::vector<Workload> workloads() const;
  /// The locks that some worker takes, in the order of their first mention.
  std::vector<std::string> lockNames() const;
  bool anyWorker(const std::function<bool(const Workload&)>& test) const;
  bool hasReaders() const;
  bool hasLateCommits() const;
  /// Whether any request takes more than once.
  bool hasNestedTakes() const;
  /// Permit holders only work.
  bool usesStock() const { return permits == 1; }
  /// Depends only on the seed and the request, so every recipe meets the same workload.
  std::uint64_t seedOf(Draw purpose, WorkerId worker, std::uint32_t serial) const;
  bool inSameProcess(WorkerId one, WorkerId other) const {
    return processes == 0 || indexOf(one) % processes == indexOf(other) % processes;
  }
};

/// Throws an InputError that says where `key` was set and what is wrong with it.
[[noreturn]] void refuse(const Origins& origins, std::string_view key, std::string_view problem);

/// Checks that the keys agree with each other. Throws InputError.
void checkConsistency(const Scenario& scenario);

}  // namespace locklab
