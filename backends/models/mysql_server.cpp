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
  std::array<std::string_view, 4> parts_;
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
  std::optional<Reply> reply = runOnLockRow(statement, caller.client, now, outbox);
  if (!reply) reply = runOnStock(statement, caller.client);
  if (reply) return outbox.answer(caller, std::move(*reply));
  if (!runOnOwnLocks(statement, caller, outbox))
    outbox.answer(caller, failure(Status::Failed, "the simulator does not know " +
                                                      inQuotes(sql->text) + ". Run it live."));
}

std::optional<Reply> MySqlServer::runOnStock(Statement& statement, ClientId client) {
  if (statement.is("SELECT qty FROM ?_stock WHERE id = 1")) return rows({std::to_string(stock_)});
  if (statement.is("SELECT qty, version FROM ?_stock WHERE id = 1"))
    return rows({std::to_string(stock_), std::to_string(version_)});
  bool matches = true;
  if (statement.is(
          "UPDATE ?_stock SET qty = ?, version = version + 1 WHERE id = 1 AND version = ?")) {
    matches = version_ == statement.number(2);
    version_ += matches ? 1 : 0;
  } else if (statement.is("UPDATE ?_stock SET qty = ?, fence = ? WHERE id = 1 AND fence <= ?")) {
    matches = fence_ <= statement.number(3);
    if (matches) fence_ = statement.number(2);
  } else if (statement.is("UPDATE ?_stock SET fence = ?, qty = LAST_INSERT_ID(qty) WHERE id = 1 "
                          "AND fence <= ?")) {
    if (fence_ > statement.number(2)) return changed(statement.text(), false);
    fence_ = statement.number(1);
    return Reply{Status::Ok, SqlAnswer{.rowsMatched = 1, .insertId = stock_}};
  } else if (!statement.is("UPDATE ?_stock SET qty = ? WHERE id = 1")) {
    return {};
  }
  if (matches && rowLock_.isHeldBy(client)) {
    uncommitted_ = statement.number(1);
  } else if (matches) {
    stock_ = statement.number(1);
  }
  return changed(statement.text(), matches);
}

std::optional<Reply> MySqlServer::runOnLockRow(Statement& statement, ClientId client, Time now,
                                               Outbox& outbox) {
  const bool isLive = row_ && !row_->hasExpired;
  if (statement.is(
          "SELECT owner FROM ?_lock WHERE (expires IS NULL OR expires > UTC_TIMESTAMP(6))"))
    return isLive ? rows({row_->owner}) : rows({});
  bool matches = true;
  if (statement.is("INSERT INTO ?_lock VALUES (1, '?', ?)")) {
    if (row_) return failure(Status::Refused, "Duplicate entry '1' for key 'PRIMARY'");
    row_ = {std::string{statement.part(1)}, statement.deadline(2, now)};
  } else if (statement.is("UPDATE ?_lock SET expires = ? WHERE ?expires IS NULL OR expires > "
                          "UTC_TIMESTAMP(6))")) {
    const bool isAnyones = statement.part(2) == "(";
    matches = isLive && (isAnyones || statement.part(2) == "owner = '" + row_->owner + "' AND (");
    if (matches) row_->deadline = statement.deadline(1, now);
  } else if (statement.is("DELETE FROM ?_lock WHERE id = 1 AND ?")) {
    matches = row_ && (statement.part(1) == "expires <= UTC_TIMESTAMP(6)"
                           ? row_->hasExpired
                           : statement.part(1) == "owner = '" + row_->owner + "'");
    if (matches) row_.reset();
  } else {
    return {};
  }
  if (matches && row_) {
    const bool expires = row_->deadline != Time::max();
    tell({.form = Form::Row,
          .content = row_->owner,
          .lease = expires ? Lease::Ttl : Lease::None,
          .ttl = expires ? row_->deadline - now : 0s},
         client, outbox);
  } else if (matches && isLive) {
    tell({.form = Form::Row, .removal = Removal::Released}, client, outbox);
  }
  return changed(statement.text(), matches);
}

bool MySqlServer::runOnOwnLocks(Statement& statement, Caller caller, Outbox& outbox) {
  const bool asksForRow = statement.is("SELECT qty FROM ?_stock WHERE id = 1 FOR UPDATE");
  if (asksForRow || statement.is("SELECT GET_LOCK('?', ?)")) {
    LockQueue& lock = asksForRow ? rowLock_ : namedLock_;
    if (lock.join(caller)) grant(lock, caller, outbox);
  } else if (statement.is("SELECT RELEASE_LOCK('?')")) {
    const char* result = namedLock_.isHeldBy(caller.client) ? "1"
                         : namedLock_.holder() != 0         ? "0"
                                                            : "";
    leave(namedLock_, caller.client, Removal::Released, outbox);
    outbox.answer(caller, rows({result}, statement.text()));
  } else if (statement.is("COMMIT")) {
    if (rowLock_.isHeldBy(caller.client)) stock_ = uncommitted_.value_or(stock_);
    leave(rowLock_, caller.client, Removal::Released, outbox);
    outbox.answer(caller, changed(statement.text(), false));
  } else {
    return false;
  }
  return true;
}

void MySqlServer::grant(const LockQueue& lock, Caller caller, Outbox& outbox) const {
  tell({.form = Form::DatabaseLock, .lease = Lease::Connection, .session = caller.client},
       caller.client, outbox);
  outbox.answer(caller,
                rows({&lock == &rowLock_ ? std::to_string(uncommitted_.value_or(stock_)) : "1"}));
}

void MySqlServer::leave(LockQueue& lock, ClientId client, Removal cause, Outbox& outbox) {
  if (lock.isHeldBy(client)) {
    if (&lock == &rowLock_) uncommitted_.reset();
    tell({.form = Form::DatabaseLock, .removal = cause}, cause == Removal::Released ? client : 0,
         outbox);
  }
  if (const auto next = lock.leave(client)) grant(lock, *next, outbox);
}

void MySqlServer::tell(Change change, ClientId author, Outbox& outbox) const {
  change.key = lockName_;
  outbox.tell(change, author);
}

void MySqlServer::disconnect(ClientId client, Outbox& outbox) {
  clients_.erase(client);
  leave(rowLock_, client, Removal::ConnectionDropped, outbox);
  leave(namedLock_, client, Removal::ConnectionDropped, outbox);
}

void MySqlServer::advance(Time now, Outbox& outbox) {
  if (now < nextDue()) return;
  row_->hasExpired = true;
  tell({.form = Form::Row, .removal = Removal::Expired}, 0, outbox);
}

void MySqlServer::restart(Time /*now*/, Outbox& outbox) {
  if (rowLock_.holder() != 0 || namedLock_.holder() != 0)
    tell({.form = Form::DatabaseLock, .removal = Removal::ConnectionDropped}, 0, outbox);
  rowLock_ = namedLock_ = {};
  uncommitted_.reset();
  clients_.clear();
}

}  // namespace locklab::sim
