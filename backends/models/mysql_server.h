#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "backends/models/lock_queue.h"
#include "core/protocol/command.h"

namespace locklab::sim {

/// The stock's row with its lock and transactions, the locks' rows, and locks on names. It knows
/// the statements of the built-in recipes by their text, and no others.
class MySqlServer {
 public:
  /// What the changes of each lock are told under, by LockId.
  explicit MySqlServer(std::vector<std::string> lockKeys)
      : lockKeys_(std::make_shared<const std::vector<std::string>>(std::move(lockKeys))) {}

  void serve(Caller caller, const Command& command, Time now, Outbox& outbox);
  void disconnect(ClientId client, Outbox& outbox);
  Time nextDue() const;
  /// Ends the waits that have a limit. A row past its expiry stays in the table, but is no longer
  /// the lock.
  void advance(Time now, Outbox& outbox);
  /// Every connection has been dropped.
  void restart(Time now, Outbox& outbox);

  auto fields() const {
    return std::tie(stock_, uncommitted_, rows_, rowLock_, namedLocks_, waits_, transactions_,
                    clients_);
  }

 private:
  struct StockRow {
    auto fields() const { return std::tie(qty, version, fence); }

    std::int64_t qty = 0;
    std::int64_t version = 0;
    std::int64_t fence = 0;
  };
  struct LockRow {
    auto fields() const { return std::tie(owner, deadline, hasExpired); }

    std::string owner;
    Time deadline;
    bool hasExpired = false;
  };
  struct NamedLock {
    auto fields() const { return std::tie(queue, depth); }

    LockQueue queue;
    std::int32_t depth = 0;
  };
  /// A statement that waits for the stock's row, or with a name for that lock.
  struct Wait {
    auto fields() const { return std::tie(statement, name, deadline); }

    Ticket ticket;
    std::string statement;
    std::string name;
    Time deadline;
  };
  class Statement;

  // Each is false, or gives nothing, for a statement that is not its own.
  bool runOnStock(Statement& statement, Caller caller, Time now, Outbox& outbox);
  std::optional<Reply> updateStock(Statement& statement);
  std::optional<Reply> runOnLockRow(Statement& statement, ClientId client, Time now,
                                    Outbox& outbox);
  bool runOnNamedLock(Statement& statement, Caller caller, Time now, Outbox& outbox);

  void beginWait(ClientId client, Wait wait);
  std::optional<Wait> endWait(ClientId client);
  /// For the caller that has just been given the stock's row.
  void runWithRow(Statement& statement, Caller caller, Outbox& outbox);
  void leaveRow(ClientId client, Removal cause, Outbox& outbox);
  bool closesACycle(ClientId client, const NamedLock& lock) const;
  void grantName(const std::string& name, Caller caller, Outbox& outbox);
  void leaveName(const std::string& name, ClientId client, Removal cause, Outbox& outbox);
  void setExpiry(std::size_t row, Time deadline);

  std::shared_ptr<const std::vector<std::string>> lockKeys_;
  StockRow stock_;
  /// As the holder of the row's lock has it.
  StockRow uncommitted_;
  LockQueue rowLock_;
  /// It was taken by FOR UPDATE, and so is the run's lock.
  bool isRowTheLock_ = false;
  std::map<std::size_t, LockRow> rows_;
  std::set<std::pair<Time, std::size_t>> expiries_;
  std::map<std::string, NamedLock, std::less<>> namedLocks_;
  std::map<ClientId, Wait> waits_;
  std::set<std::pair<Time, ClientId>> waitLimits_;
  std::set<ClientId> transactions_;
  std::set<ClientId> clients_;
};

}  // namespace locklab::sim
