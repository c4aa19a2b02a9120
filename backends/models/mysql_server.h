#pragma once

#include <optional>
#include <set>
#include <string>

#include "backends/models/lock_queue.h"
#include "core/protocol/command.h"

namespace locklab::sim {

/// The stock's row, the lock's row, and the locks on the stock's row and on a name. It knows the
/// statements of the built-in recipes by their text, and no others.
class MySqlServer {
 public:
  /// `prefix` is that of the run's tables.
  explicit MySqlServer(const std::string& prefix) : lockName_(prefix + "lock") {}

  void serve(Caller caller, const Command& command, Time now, Outbox& outbox);
  void disconnect(ClientId client, Outbox& outbox);
  Time nextDue() const { return row_ && !row_->hasExpired ? row_->deadline : Time::max(); }
  /// A row past its expiry stays in the table, but is no longer the lock.
  void advance(Time now, Outbox& outbox);
  /// Every connection has been dropped.
  void restart(Time now, Outbox& outbox);

  auto fields() const {
    return std::tie(stock_, version_, fence_, uncommitted_, row_, rowLock_, namedLock_, clients_);
  }

 private:
  struct LockRow {
    auto fields() const { return std::tie(owner, deadline, hasExpired); }

    std::string owner;
    Time deadline;
    bool hasExpired = false;
  };
  class Statement;

  // Each gives nothing for a statement that is not its own.
  std::optional<Reply> runOnStock(Statement& statement, ClientId client);
  std::optional<Reply> runOnLockRow(Statement& statement, ClientId client, Time now,
                                    Outbox& outbox);
  /// Answers when the caller's turn comes.
  bool runOnOwnLocks(Statement& statement, Caller caller, Outbox& outbox);
  void grant(const LockQueue& lock, Caller caller, Outbox& outbox) const;
  void leave(LockQueue& lock, ClientId client, Removal cause, Outbox& outbox);
  void tell(Change change, ClientId author, Outbox& outbox) const;

  std::string lockName_;
  std::int64_t stock_ = 0;
  std::int64_t version_ = 0;
  std::int64_t fence_ = 0;
  /// What the holder of the row's lock has written.
  std::optional<std::int64_t> uncommitted_;
  std::optional<LockRow> row_;
  LockQueue rowLock_;
  LockQueue namedLock_;
  std::set<ClientId> clients_;
};

}  // namespace locklab::sim
