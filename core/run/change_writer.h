#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/history/names.h"
#include "core/models/change.h"

namespace locklab {

/// Turns what a server says has changed into DataSet and DataRemoved events, for the Account.
class ChangeWriter {
 public:
  explicit ChangeWriter(const RunHeader& run);

  /// `sessionsWorker` is whose the change's session is. Nothing for what is no part of the lock.
  std::optional<Event> eventOf(const Change& change, Server server, WorkerId sessionsWorker);

  /// Whether the key or znode is part of the lock.
  bool isOfTheLock(std::string_view key, Server server) const;
  std::string_view prefixOn(Server server) const { return names_.prefixOn(server); }

 private:
  FullNames names_;
  std::shared_ptr<Texts> texts_;
  std::string text_;
  bool scoresAreDeadlines_;
  bool isDriven_;
  /// By their keys. Empty if there is only one.
  std::map<std::string, LockId, std::less<>> locks_;
};

}  // namespace locklab
