#pragma once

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
/// Stands between a Redis key and one of its fields or members.
inline constexpr std::string_view memberMark = " › ";

/// Whether a live run may have this id: twelve hexadecimal digits.
bool isRunId(std::string_view text);
/// "locklab:ID:", "/locklab/ID/" or "locklab_ID_".
std::string prefixOn(Server server, std::string_view runId);
/// The lock's key, table or znode. The places of a queue are children of that znode.
constexpr std::string_view lockNameOf(const LockDesign& lock) {
  return lock.rule == OwnerRule::LowestSequence ? "queue" : "lock";
}

/// A run's names as its servers know them.
struct FullNames {
  explicit FullNames(const RunHeader& run);

  std::string_view prefixOn(Server server) const {
    return prefixes[static_cast<std::size_t>(productOf(server))];
  }

  std::array<std::string, 3> prefixes;
  std::string lock;
  std::string stock;
};

/// Less any member.
constexpr std::string_view keyIn(std::string_view name) {
  return name.substr(0, name.find(memberMark));
}
/// Whether the name is the lab's own, and no part of a lock.
constexpr bool isKeptByLab(std::string_view key) {
  return key == stockName || key == aliveName || key == keyListName;
}
/// For a sentence or a label: a key, or a znode's last part with its sequence's zeros cut short.
std::string shortName(std::string_view name);

}  // namespace locklab
