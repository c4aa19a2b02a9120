#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/history/texts.h"
#include "core/scenario/scenario.h"

namespace locklab {

/// How the server's entries name the lock's owner.
enum class OwnerRule : std::uint8_t {
  NoLock,
  OneEntry,
  LowestSequence,
  Majority,
  /// One entry that is no data: MySQL's lock on the stock's row, or on a name.
  RowLock,
  NamedLock,
  /// Each member of a sorted set holds, until the time that is its score.
  Leases,
  /// The server keeps a count, and no names.
  Counter,
  /// A script's, which the lab cannot know. An entry is whatever may stand for a take.
  Unknown,
  /// As Unknown, of a real library behind a driver, whose waiting the lab cannot see either.
  Library,
};

/// All that views and analysis know of a recipe.
struct LockDesign {
  OwnerRule rule = OwnerRule::NoLock;
  /// None if there is no lock, or it is inside a process.
  std::optional<Server> server;
  /// A holder renews its TTL for as long as it runs.
  bool renews = false;
  /// The key's value begins with a deadline, after which others may take the lock over.
  bool hasDeadlineInValue = false;
  /// Readers may hold it together.
  bool sharesReads = false;

  /// The servers that hold the lock.
  std::vector<Server> servers() const {
    if (rule != OwnerRule::Majority) return server ? std::vector{*server} : std::vector<Server>{};
    return {Server::Redis1, Server::Redis2, Server::Redis3, Server::Redis4, Server::Redis5};
  }
  /// Whether the lock is no data, but MySQL's own, which goes with its connection.
  bool isDatabaseLock() const { return rule == OwnerRule::RowLock || rule == OwnerRule::NamedLock; }

  bool isScripted() const { return rule == OwnerRule::Unknown; }
  bool isDriven() const { return rule == OwnerRule::Library; }
  /// Whether somebody else wrote it, so that the lab does not know what its items mean.
  bool isForeign() const { return isScripted() || isDriven(); }
  bool isOnOneRedis() const { return server == Server::Redis && rule != OwnerRule::Majority; }
  /// Whether a worker's lease is its session or its connection, even while it holds nothing.
  bool isLeasedBySession() const { return server == Server::ZooKeeper || isDatabaseLock(); }

  bool operator==(const LockDesign&) const = default;
};

/// What is known of a run before its first event.
struct RunHeader {
  Scenario scenario;
  LockDesign lock;
  std::string engine;
  /// Part of every name that the run makes on a server.
  std::string runId;
  /// For people: "private ZooKeeper 3.8.0".
  std::string servers;
  /// The code that ran, to which the events' lines refer.
  std::string recipeSource{};
  /// Empty if the recipe makes the sale by itself.
  std::string requestSource{};
  /// The lab only looks at the lock's server now and then, so the history lacks entries that came
  /// and went between two looks.
  bool isSampled = false;
  /// By LockId.
  std::vector<std::string> lockNames = scenario.lockNames();
  /// Grows with the run. Copies of a header share it.
  std::shared_ptr<Texts> texts = std::make_shared<Texts>();

  bool hasNamedLocks() const {
    return lockNames.size() != 1 || lockNames.front() != defaultLockName;
  }
  /// Whether the lock may rightly have several holders.
  bool isShared() const {
    return scenario.permits > 1 || (lock.sharesReads && scenario.hasReaders());
  }
  /// Whether the server's entries name the one worker that has the lock.
  bool hasOneOwner() const {
    return !isShared() && lock.rule != OwnerRule::Counter && !lock.isForeign();
  }
  bool isOneMutex() const {
    return lockNames.size() == 1 && !isShared() && !scenario.hasNestedTakes();
  }
};

}  // namespace locklab
