#include "backends/models/mysql_server.h"

#include <array>

namespace locklab::sim {
namespace {

Reply changed(std::string_view statement, bool matches) {
  return replyTo(statement, {.rowsMatched = matches ? 1 : 0});
}
Reply rows(std::vector<std::string> cells, std::string_view statement = {}) {
  return replyTo(statement, {.hasColumns = true, .cells = std::move(cells)});
}

Reply unknown(std::string_view statement) {
  return failure(Status::Failed,
                 "the simulator does not know " + inQuotes(statement) + ". Run it live.");
}

Time afterSeconds(std::string_view seconds, Time now) {
  return now + parseDuration(std::string{seconds} + "s").value_or(0s);
}

void tellLock(std::string_view key, ClientId holder, Outbox& outbox) {
  outbox.tell(
      {.key = key, .form = Form::DatabaseLock, .lease = Lease::Connection, .session = holder},
      holder);
}

void tellUnlock(std::string_view key, ClientId holder, Removal cause, Outbox& outbox) {
  outbox.tell({.key = key, .form = Form::DatabaseLock, .removal = cause},
              cause == Removal::Released ? holder : 0);
}

}  // namespace

class MySqlServer::Statement {
 public:
  explicit Statement(std::string_view text) : text_(text) {}

  /// A `?` in the pattern stands for anything up to the text that follows it, which at the
  /// pattern's end must be the statement's end.
  bool is(std::string_view pattern) {
    if (!text_.starts_with(pattern.front())) return false;
    std::string_view rest = text_;
    for (std::size_t part = 0;; ++part) {
      const std::size_t gap = pattern.find('?');
      if (!rest.starts_with(pattern.substr(0, gap))) return false;
      if (gap == std::string_view::npos) return rest.size() == pattern.size();
      rest.remove_prefix(gap);
      pattern.remove_prefix(gap + 1);
      const std::size_t next = pattern.find('?');
      const std::size_t end =
          next == std::string_view::npos ? rest.rfind(pattern) : rest.find(pattern.substr(0, next));
      if (end == std::string_view::npos) return false;
      parts_.at(part) = rest.substr(0, end);
      rest.remove_prefix(end);
    }
  }

  std::string_view text() const { return text_; }
  /// Of the pattern that it last matched.
  std::string_view part(std::size_t index) const { return parts_.at(index); }
  std::int64_t number(std::size_t index) const { return parseInteger(part(index)).value_or(0); }
  /// NULL, or a time from now.
  Time deadline(std::size_t index, Time now) const {
    Statement expression{part(index)};
    return expression.is("UTC_TIMESTAMP(6) + INTERVAL ? MICROSECOND")
               ? now + 1us * expression.number(0)
               : Time::max();
  }

 private:
  std::string_view text_;
  std::array<std::string_view, 5> parts_;
};

void MySqlServer::serve(Caller caller, const Command& command, Time now, Outbox& outbox) {
  clients_.insert(caller.client);
  if (const auto* ending = std::get_if<EndSession>(&command)) {
    const auto victim = clients_.lower_bound(clientId(ending->worker, 0));
    const bool isThere = victim != clients_.end() && workerOf(*victim) == ending->worker;
    if (isThere) {
      outbox.hangUp(*victim);
      disconnect(*victim, outbox);
    }
    return outbox.answer(caller, {isThere ? Status::Ok : Status::Refused});
  }
  const auto* sql = std::get_if<SqlStatement>(&command);
  if (sql == nullptr || sql->text.starts_with("CREATE TABLE") ||
      sql->text.starts_with("DROP TABLE"))
    return outbox.answer(caller, {});
  if (now >= nextDue()) advance(now, outbox);
  Statement statement{sql->text};
  if (std::optional<Reply> reply = runOnLockRow(statement, caller.client, now, outbox))
    return outbox.answer(caller, std::move(*reply));
  if (!runOnStock(statement, caller, now, outbox) &&
      !runOnNamedLock(statement, caller, now, outbox))
    outbox.answer(caller, unknown(statement.text()));
}

bool MySqlServer::runOnStock(Statement& statement, Caller caller, Time now, Outbox& outbox) {
  const bool hasRow = rowLock_.isHeldBy(caller.client);
  const StockRow& seen = hasRow ? uncommitted_ : stock_;
  if (statement.is("SELECT qty FROM ?_stock WHERE id = 1")) {
    outbox.answer(caller, rows({std::to_string(seen.qty)}));
  } else if (statement.is("SELECT qty, version FROM ?_stock WHERE id = 1")) {
    outbox.answer(caller, rows({std::to_string(seen.qty), std::to_string(seen.version)}));
  } else if (statement.is("BEGIN") || statement.is("COMMIT") || statement.is("ROLLBACK")) {
    if (hasRow && !statement.is("ROLLBACK")) stock_ = uncommitted_;
    leaveRow(caller.client, Removal::Released, outbox);
    if (statement.is("BEGIN")) transactions_.insert(caller.client);
    outbox.answer(caller, changed(statement.text(), false));
  } else if (statement.is("UPDATE ?_stock SET ?") ||
             statement.text().ends_with("_stock WHERE id = 1 FOR UPDATE")) {
    if (rowLock_.holder() == 0) uncommitted_ = stock_;
    if (rowLock_.join(caller)) {
      runWithRow(statement, caller, outbox);
      if (!transactions_.contains(caller.client))
        leaveRow(caller.client, Removal::Released, outbox);
    } else {
      const bool hasALimit = statement.is("/*M! SET STATEMENT max_statement_time = ? FOR ?");
      beginWait(caller.client, {caller.ticket,
                                std::string{statement.text()},
                                {},
                                hasALimit ? afterSeconds(statement.part(0), now) : Time::max()});
    }
  } else {
    return false;
  }
  return true;
}

void MySqlServer::runWithRow(Statement& statement, Caller caller, Outbox& outbox) {
  if (statement.text().ends_with("FOR UPDATE")) {
    // Only a connection with autocommit off asks for that.
    transactions_.insert(caller.client);
    if (!std::exchange(isRowTheLock_, true)) tellLock(lockKeys_->front(), caller.client, outbox);
    return outbox.answer(caller, rows({std::to_string(uncommitted_.qty)}));
  }
  std::optional<Reply> reply = updateStock(statement);
  if (!transactions_.contains(caller.client)) stock_ = uncommitted_;
  outbox.answer(caller, reply ? std::move(*reply) : unknown(statement.text()));
}

std::optional<Reply> MySqlServer::updateStock(Statement& statement) {
  StockRow& row = uncommitted_;
  bool matches = true;
  if (statement.is(
          "UPDATE ?_stock SET qty = ?, version = version + 1 WHERE id = 1 AND version = ?")) {
    matches = row.version == statement.number(2);
    row.version += matches ? 1 : 0;
  } else if (statement.is("UPDATE ?_stock SET qty = ?, fence = ? WHERE id = 1 AND fence <= ?")) {
    matches = row.fence <= statement.number(3);
    if (matches) row.fence = statement.number(2);
  } else if (statement.is("UPDATE ?_stock SET fence = ?, qty = LAST_INSERT_ID(qty) WHERE id = 1 "
                          "AND fence <= ?")) {
    if (row.fence > statement.number(2)) return changed(statement.text(), false);
    row.fence = statement.number(1);
    return Reply{Status::Ok, SqlAnswer{.rowsMatched = 1, .insertId = row.qty}};
  } else if (!statement.is("UPDATE ?_stock SET qty = ? WHERE id = 1")) {
    return {};
  }
  if (matches) row.qty = statement.number(1);
  return changed(statement.text(), matches);
}

// The row passes on through each update that commits by itself.
void MySqlServer::leaveRow(ClientId client, Removal cause, Outbox& outbox) {
  transactions_.erase(client);
  if (rowLock_.isHeldBy(client) && std::exchange(isRowTheLock_, false))
    tellUnlock(lockKeys_->front(), client, cause, outbox);
  for (auto next = rowLock_.leave(client); next; next = rowLock_.leave(next->client)) {
    uncommitted_ = stock_;
    const Wait wait = *endWait(next->client);
    Statement statement{wait.statement};
    runWithRow(statement, *next, outbox);
    if (transactions_.contains(next->client)) return;
  }
}

std::optional<Reply> MySqlServer::runOnLockRow(Statement& statement, ClientId client, Time now,
                                               Outbox& outbox) {
  const bool selects = statement.is(
      "SELECT owner FROM ?_lock WHERE id = ? AND (expires IS NULL OR expires > UTC_TIMESTAMP(6))");
  const bool inserts = !selects && statement.is("INSERT INTO ?_lock VALUES (?, '?', ?)");
  const bool deletes =
      !selects && !inserts && statement.is("DELETE FROM ?_lock WHERE id = ? AND ?");
  const bool updates = !selects && !inserts && !deletes &&
                       statement.is(
                           "UPDATE ?_lock SET expires = ? WHERE id = ? AND ?expires IS NULL OR "
                           "expires > UTC_TIMESTAMP(6))");
  const auto id = static_cast<std::size_t>(selects || inserts || deletes ? statement.number(1)
                                           : updates                     ? statement.number(2)
                                                                         : 0);
  if (id < 1 || id > lockKeys_->size()) return {};
  const std::string_view key = (*lockKeys_)[id - 1];
  const auto found = rows_.find(id);
  const LockRow* row = found == rows_.end() ? nullptr : &found->second;
  const bool isLive = row != nullptr && !row->hasExpired;
  if (selects) return isLive ? rows({row->owner}) : rows({});
  if (deletes) {
    const bool matches =
        row != nullptr && (statement.part(2) == "expires <= UTC_TIMESTAMP(6)"
                               ? row->hasExpired
                               : statement.part(2) == "owner = '" + row->owner + "'");
    if (matches && isLive)
      outbox.tell({.key = key, .form = Form::Row, .removal = Removal::Released}, client);
    if (matches) {
      setExpiry(id, Time::max());
      rows_.erase(id);
    }
    return changed(statement.text(), matches);
  }
  if (inserts) {
    if (row != nullptr)
      return failure(Status::Refused,
                     "Duplicate entry '" + std::to_string(id) + "' for key 'PRIMARY'");
    row = &(rows_[id] = {std::string{statement.part(2)}, Time::max()});
  } else if (!isLive || (statement.part(3) != "(" &&
                         statement.part(3) != "owner = '" + row->owner + "' AND (")) {
    return changed(statement.text(), false);
  }
  setExpiry(id, statement.deadline(inserts ? 3 : 1, now));
  const bool expires = row->deadline != Time::max();
  outbox.tell({.key = key,
               .form = Form::Row,
               .content = row->owner,
               .lease = expires ? Lease::Ttl : Lease::None,
               .ttl = expires ? row->deadline - now : 0s},
              client);
  return changed(statement.text(), true);
}

void MySqlServer::setExpiry(std::size_t row, Time deadline) {
  expiries_.erase({std::exchange(rows_.at(row).deadline, deadline), row});
  if (deadline != Time::max()) expiries_.emplace(deadline, row);
}

bool MySqlServer::runOnNamedLock(Statement& statement, Caller caller, Time now, Outbox& outbox) {
  const bool gets = statement.is("SELECT GET_LOCK('?', ?)");
  if (!gets && !statement.is("SELECT RELEASE_LOCK('?')")) return false;
  const std::string name{statement.part(0)};
  NamedLock& lock = namedLocks_[name];
  const bool holds = lock.queue.isHeldBy(caller.client);
  if (!gets) {
    const char* result = holds ? "1" : lock.queue.holder() != 0 ? "0" : "";
    if (holds && --lock.depth == 0) leaveName(name, caller.client, Removal::Released, outbox);
    outbox.answer(caller, rows({result}, statement.text()));
  } else if (!holds && closesACycle(caller.client, lock)) {
    outbox.answer(caller, failure(Status::RolledBack, "Deadlock found when trying to get lock"));
  } else if (lock.queue.join(caller)) {
    grantName(name, caller, outbox);
  } else {
    const Time limit = afterSeconds(statement.part(1), now);
    beginWait(caller.client,
              {caller.ticket, {}, name, limit - now < longestDuration ? limit : Time::max()});
  }
  return true;
}

bool MySqlServer::closesACycle(ClientId client, const NamedLock& lock) const {
  for (ClientId holder = lock.queue.holder(); holder != client;) {
    const auto wait = waits_.find(holder);
    if (wait == waits_.end() || wait->second.name.empty()) return false;
    holder = namedLocks_.at(wait->second.name).queue.holder();
  }
  return true;
}

void MySqlServer::grantName(const std::string& name, Caller caller, Outbox& outbox) {
  if (namedLocks_.at(name).depth++ == 0) tellLock(name, caller.client, outbox);
  outbox.answer(caller, rows({"1"}));
}

void MySqlServer::leaveName(const std::string& name, ClientId client, Removal cause,
                            Outbox& outbox) {
  NamedLock& lock = namedLocks_.at(name);
  if (lock.queue.isHeldBy(client)) {
    lock.depth = 0;
    tellUnlock(name, client, cause, outbox);
  }
  if (const auto next = lock.queue.leave(client)) {
    endWait(next->client);
    grantName(name, *next, outbox);
  }
}

void MySqlServer::beginWait(ClientId client, Wait wait) {
  if (wait.deadline != Time::max()) waitLimits_.emplace(wait.deadline, client);
  waits_[client] = std::move(wait);
}

std::optional<MySqlServer::Wait> MySqlServer::endWait(ClientId client) {
  auto wait = waits_.extract(client);
  if (!wait) return {};
  waitLimits_.erase({wait.mapped().deadline, client});
  return std::move(wait.mapped());
}

void MySqlServer::disconnect(ClientId client, Outbox& outbox) {
  clients_.erase(client);
  const std::optional<Wait> wait = endWait(client);
  leaveRow(client, Removal::ConnectionDropped, outbox);
  for (const auto& [name, lock] : namedLocks_) {
    if (lock.queue.isHeldBy(client) || (wait && wait->name == name))
      leaveName(name, client, Removal::ConnectionDropped, outbox);
  }
}

Time MySqlServer::nextDue() const {
  return std::min(expiries_.empty() ? Time::max() : expiries_.begin()->first,
                  waitLimits_.empty() ? Time::max() : waitLimits_.begin()->first);
}

void MySqlServer::advance(Time now, Outbox& outbox) {
  while (!expiries_.empty() && expiries_.begin()->first <= now) {
    const std::size_t row = expiries_.extract(expiries_.begin()).value().second;
    rows_.at(row).hasExpired = true;
    outbox.tell({.key = (*lockKeys_)[row - 1], .form = Form::Row, .removal = Removal::Expired}, 0);
  }
  while (!waitLimits_.empty() && waitLimits_.begin()->first <= now) {
    const ClientId client = waitLimits_.begin()->second;
    const Wait wait = *endWait(client);
    (wait.name.empty() ? rowLock_ : namedLocks_.at(wait.name).queue).leave(client);
    outbox.answer({client, wait.ticket},
                  wait.name.empty() ? failure(Status::RolledBack, "Query execution was interrupted")
                                    : rows({"0"}, "SELECT GET_LOCK"));
  }
}

void MySqlServer::restart(Time /*now*/, Outbox& outbox) {
  if (std::exchange(isRowTheLock_, false))
    tellUnlock(lockKeys_->front(), 0, Removal::ConnectionDropped, outbox);
  for (const auto& [name, lock] : std::exchange(namedLocks_, {})) {
    if (lock.queue.holder() != 0) tellUnlock(name, 0, Removal::ConnectionDropped, outbox);
  }
  rowLock_ = {};
  waits_.clear();
  waitLimits_.clear();
  transactions_.clear();
  clients_.clear();
}

}  // namespace locklab::sim
