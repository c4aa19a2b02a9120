#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/duration.h"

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

enum class Server : std::uint8_t { Redis, ZooKeeper };
inline constexpr std::array<std::string_view, 2> serverNames{"redis", "zookeeper"};

/// The named moments of a request, at which faults can fire.
enum class Step : std::uint8_t { Acquire, List, Watch, Wait, Read, Write, Release };
inline constexpr std::array<std::string_view, 7> stepNames{"acquire", "list",  "watch",  "wait",
                                                           "read",    "write", "release"};

enum class FaultKind : std::uint8_t { Kill, Pause, Expire, ExpiryOff, ExpiryOn, Resume };
inline constexpr std::array<std::string_view, 6> faultNames{"kill",       "pause",     "expire",
                                                            "expiry-off", "expiry-on", "resume"};

constexpr std::string_view nameOf(Server server) {
  return serverNames[static_cast<std::size_t>(server)];
}
constexpr std::string_view nameOf(Step step) {
  return stepNames[static_cast<std::size_t>(step)];
}
constexpr std::string_view nameOf(FaultKind kind) {
  return faultNames[static_cast<std::size_t>(kind)];
}
constexpr std::string_view productName(Server server) {
  return server == Server::Redis ? "Redis" : "ZooKeeper";
}

constexpr bool hitsOneWorker(FaultKind kind) {
  return kind != FaultKind::ExpiryOff && kind != FaultKind::ExpiryOn;
}

/// Where a table's keys were set, such as "race.toml:12". The table itself is under "".
using Origins = std::map<std::string, std::string, std::less<>>;

/// In a scenario, exactly one of `at`, `before` and `after` is set. A click sets none.
struct Fault {
  std::optional<FaultKind> kind;
  WorkerId worker = WorkerId::None;
  std::optional<Time> at;
  std::optional<Step> before;
  std::optional<Step> after;
  std::optional<std::int32_t> nth;
  std::optional<Duration> lasts;
  Origins origins;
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
};

/// All that a user can say about a run. `keys.cpp` gives each member's name and limits.
struct Scenario {
  std::string title;
  std::string recipe;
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

  bool expiry = true;
  Duration ttl = 10s;
  Duration retry = 2ms;
  Duration session = 4s;
  bool fencing = false;

  std::vector<WorkerException> exceptions;
  std::vector<Fault> faults;
  Origins origins;

  bool has(WorkerId id) const { return number(id) >= 1 && number(id) <= workerCount; }
  Workload workloadOf(WorkerId id) const;
};

/// Throws an InputError that says where `key` was set and what is wrong with it.
[[noreturn]] void refuse(const Origins& origins, std::string_view key, std::string_view problem);

/// Checks that the keys agree with each other. Throws InputError.
void checkConsistency(const Scenario& scenario);

}  // namespace locklab
