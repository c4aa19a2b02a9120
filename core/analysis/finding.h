#pragma once

#include <array>
#include <vector>

#include "core/text/message.h"

namespace locklab {

/// `None` is for exclusion where there is no lock, and for the stock where nobody uses it.
enum class Verdict : std::uint8_t { Ok, Violated, Unknown, None };

struct Verdicts {
  Verdict exclusion = Verdict::Ok;
  Verdict stock = Verdict::Ok;
  Verdict progress = Verdict::Ok;

  bool any(Verdict verdict) const {
    return exclusion == verdict || stock == verdict || progress == verdict;
  }
  bool operator==(const Verdicts&) const = default;
};

enum class FindingKind : std::uint8_t {
  TwoHolders,
  LostUpdate,
  ForeignRelease,
  Stuck,
  Starved,
  Deadlock,
  OverCapacity,
  ChangedUnderReader
};

/// Why something went wrong.
struct Cause {
  Message text;
  /// Whose act or misfortune began it. Empty if it was a server, or is unknown.
  std::vector<WorkerId> blames{};

  bool operator==(const Cause&) const = default;
};

/// Something that went wrong, and why.
struct Finding {
  FindingKind kind;
  Time at;
  std::vector<WorkerId> workers;
  Cause cause;
  /// For a lost update: when each of its two workers read the stock, and when each wrote it.
  std::vector<Time> reads{};
  std::vector<Time> writes{};
  /// For a deadlock, those that its workers wait for. For too many holders, the one that they hold.
  std::vector<LockId> locks{};
  bool operator==(const Finding&) const = default;
};

inline constexpr std::size_t mostFindingsOfAKind = 100;

constexpr std::string_view nameOf(Verdict verdict) {
  constexpr std::array names{"ok", "violated", "unknown", "none"};
  return names[static_cast<std::size_t>(verdict)];
}

constexpr std::string_view nameOf(FindingKind kind) {
  constexpr std::array names{
      "two-holders", "lost-update", "foreign-release", "stuck",
      "starved",     "deadlock",    "over-capacity",   "changed-under-reader"};
  return names[static_cast<std::size_t>(kind)];
}

}  // namespace locklab
