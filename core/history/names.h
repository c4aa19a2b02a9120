#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "core/history/run_header.h"

/// What a run calls its keys, znodes and tables. A history gives them without the run's prefix.
namespace locklab {

inline constexpr std::string_view stockName = "stock";
/// The run's heartbeat, on a server that others share.
inline constexpr std::string_view aliveName = "alive";
/// The set of the run's keys on Redis, by which they are found without a scan.
inline constexpr std::string_view keyListName = "keys";
/// On a private Redis, a call that may write comes after "WORKER CALL" on this channel.
inline constexpr std::string_view authorChannel = "locklab:by";
/// In the name that a driver takes before time 0. No scenario's lock has a capital.
inline constexpr std::string_view warmUpName = "WarmUp";
/// Stands between a Redis key and one of its fields or members.
inline constexpr std::string_view memberMark = " › ";

/// Whether a live run may have this id: twelve hexadecimal digits.
bool isRunId(std::string_view text);
/// "locklab:ID:", "/locklab/ID/" or "locklab_ID_".
std::string prefixOn(Server server, std::string_view runId);
/// The table in which `mysql-table` has a row for each lock that is held.
inline constexpr std::string_view lockTableName = "lock";

/// What the keys or znodes of the lock begin with. A library builds its keys around the name that
/// it is given, so on Redis it has none, and every key of its private server but the lab's.
std::string lockPrefixOf(const RunHeader& run);

/// A lock's key or znode; the places of a queue are children of that. A name that the scenario
/// gives stands in braces, so that no lock's key begins with another's, or is one of the lab's.
std::string lockKeyOf(const RunHeader& run, LockId lock);

/// A lock's row in its table.
constexpr std::size_t rowOf(LockId lock) {
  return indexOf(lock) + 1;
}

/// A run's names as its servers know them.
struct FullNames {
  explicit FullNames(const RunHeader& run);

  std::string_view prefixOn(Server server) const {
    return prefixes[static_cast<std::size_t>(productOf(server))];
  }

  std::array<std::string, 3> prefixes;
  /// By LockId.
  std::vector<std::string> locks;
  std::string lockTable;
  std::string stock;
};

/// Less any member.
constexpr std::string_view keyIn(std::string_view name) {
  return name.substr(0, name.find(memberMark));
}
/// Empty if the name is of a whole key.
constexpr std::string_view memberIn(std::string_view name) {
  return name.substr(std::min(name.size(), keyIn(name).size() + memberMark.size()));
}

/// Whether the name is the lab's own, and no part of a lock.
constexpr bool isKeptByLab(std::string_view key) {
  return key == stockName || key == aliveName || key == keyListName;
}
/// For a sentence or a label: a key, or a znode's last part with its sequence's zeros cut short.
std::string shortName(std::string_view name);

}  // namespace locklab
