#include "backends/mysql/statements.h"

#include <fmt/core.h>

#include "core/scenario/words.h"

namespace locklab {
namespace {

// {0} is the prefix of the run's names, {1} the request id, {2} the value, {3} the token or
// connection, and {4} when a row with that TTL expires.
std::string_view patternOf(const Call& call) {
  const bool stock = call.name.object == Object::Stock;
  switch (call.op) {
    case Op::SqlCreateTables:
      return stock ? "CREATE TABLE IF NOT EXISTS {0}_stock (id INT PRIMARY KEY, qty INT NOT NULL, "
                     "version BIGINT NOT NULL, fence BIGINT NOT NULL) ENGINE = InnoDB IGNORE "
                     "SELECT 1 id, 0 qty, 0 version, "
                     "0 fence"
                   : "CREATE TABLE IF NOT EXISTS {0}_lock (id INT PRIMARY KEY, owner VARCHAR(32) "
                     "NOT NULL, expires DATETIME(6)) ENGINE = InnoDB";
    case Op::SqlDropTables:
      return stock ? "DROP TABLE IF EXISTS {0}_stock" : "DROP TABLE IF EXISTS {0}_lock";
    case Op::SqlSelect:
      if (!stock) {
        return "SELECT owner, CEIL(TIMESTAMPDIFF(MICROSECOND, UTC_TIMESTAMP(6), expires) / 1000) "
               "FROM {0}_lock WHERE expires IS NULL OR expires > UTC_TIMESTAMP(6)";
      }
      // LAST_INSERT_ID brings the stock back from the very statement that raises the fence.
      return call.token == 0 ? "SELECT qty, version FROM {0}_stock"
                             : "UPDATE {0}_stock SET fence = {3}, qty = LAST_INSERT_ID(qty) WHERE "
                               "id = 1 AND fence <= {3}";
    case Op::SqlUpdate:
      if (call.token != 0)
        return "UPDATE {0}_stock SET qty = {2}, fence = {3} WHERE id = 1 AND fence <= {3}";
      [[fallthrough]];
    case Op::SqlUpdateUncommitted: return "UPDATE {0}_stock SET qty = {2} WHERE id = 1";
    case Op::SqlUpdateIfUnchanged:
      return "UPDATE {0}_stock SET qty = {2}, version = version + 1 WHERE id = 1 AND version = {3}";
    case Op::SqlSelectForUpdate: return "SELECT qty FROM {0}_stock WHERE id = 1 FOR UPDATE";
    case Op::SqlCommit:
    case Op::SqlCommitSale: return "COMMIT";
    case Op::SqlInsert: return "INSERT INTO {0}_lock VALUES (1, '{1}', {4})";
    case Op::SqlDeleteExpired:
      return "DELETE FROM {0}_lock WHERE id = 1 AND expires <= UTC_TIMESTAMP(6)";
    case Op::SqlDelete: return "DELETE FROM {0}_lock WHERE id = 1 AND owner = '{1}'";
    case Op::SqlSetTtl:
      if (call.name.id.worker != WorkerId::None) {
        return "UPDATE {0}_lock SET expires = {4} WHERE id = 1 AND owner = '{1}' AND (expires IS "
               "NULL OR expires > UTC_TIMESTAMP(6))";
      }
      return "UPDATE {0}_lock SET expires = {4} WHERE expires IS NULL OR expires > "
             "UTC_TIMESTAMP(6)";
    case Op::SqlGetLock: return "SELECT GET_LOCK('{0}_lock', 86400)";
    case Op::SqlReleaseLock: return "SELECT RELEASE_LOCK('{0}_lock')";
    case Op::SqlIsNameLocked: return "SELECT NOT IS_FREE_LOCK('{0}_lock')";
    case Op::SqlIsRowLocked: return "SELECT 1 FROM {0}_stock WHERE id = 1 FOR UPDATE SKIP LOCKED";
    case Op::SqlKill: return "KILL {3}";
    // The tables' names are their registration, and the heartbeat is a lock that dies with us.
    case Op::KeepRunAlive:
      return stock ? "DO IF(IS_FREE_LOCK('{0}_alive_stock'), GET_LOCK('{0}_alive_stock', 0), 1)"
                   : "DO IF(IS_FREE_LOCK('{0}_alive_lock'), GET_LOCK('{0}_alive_lock', 0), 1)";
    case Op::IsRunAlive:
      return "SELECT NOT (IS_FREE_LOCK('{0}_alive_stock') AND IS_FREE_LOCK('{0}_alive_lock'))";
    case Op::ListRuns:
      return "SELECT DISTINCT SUBSTRING(table_name, 9, 12) FROM information_schema.tables WHERE "
             "table_schema = DATABASE() AND table_name RLIKE "
             "'^locklab_[0-9a-f]{{12}}_(lock|stock)$'";
    default: return "DO 0";
  }
}

std::int64_t numberAt(const SqlResult& result, std::size_t column) {
  return column < result.cells.size() ? parseInteger(result.cells[column]).value_or(0) : 0;
}

void readSelected(const Call& call, const SqlResult& result, Reply& reply) {
  if (result.cells.empty()) {
    reply.status = Status::Missing;
  } else if (call.op == Op::SqlSelect && call.name.object == Object::Lock) {
    reply.name.id = parseRequestId(result.cells.front());
    reply.value = static_cast<std::int32_t>(numberAt(result, 1));
  } else {
    reply.value = static_cast<std::int32_t>(numberAt(result, 0));
    reply.token = numberAt(result, 1);
  }
}

}  // namespace

std::string statementFor(const Call& call, std::string_view runId, std::int64_t connection) {
  const std::string expires =
      call.value > 0 ? fmt::format("UTC_TIMESTAMP(6) + INTERVAL {}000 MICROSECOND", call.value)
                     : "NULL";
  return fmt::format(fmt::runtime(patternOf(call)), fmt::format("locklab_{}", runId),
                     toText(call.name.id), call.value,
                     call.op == Op::SqlKill ? connection : call.token, expires);
}

Reply replyFrom(const Call& call, const SqlResult& result) {
  Reply reply{.name = call.name};
  const auto okIf = [&](bool condition, Status otherwise) {
    reply.status = condition ? Status::Ok : otherwise;
  };
  switch (call.op) {
    case Op::SqlSelect:
      if (call.token == 0) {
        readSelected(call, result, reply);
        break;
      }
      reply.value = static_cast<std::int32_t>(result.insertId);
      [[fallthrough]];
    case Op::SqlUpdate:
      okIf(result.rowsMatched > 0, call.token != 0 ? Status::Fenced : Status::Missing);
      break;
    case Op::SqlSelectForUpdate: readSelected(call, result, reply); break;
    case Op::SqlUpdateIfUnchanged:
    case Op::SqlDeleteExpired:
    case Op::SqlSetTtl:
    case Op::SqlDelete: okIf(result.rowsMatched > 0, Status::Refused); break;
    case Op::SqlGetLock:
    case Op::SqlReleaseLock:
    case Op::IsRunAlive:
    case Op::SqlIsNameLocked: okIf(numberAt(result, 0) == 1, Status::Refused); break;
    case Op::ListRuns: reply.enclose({.runs = result.cells}); break;
    case Op::SqlIsRowLocked: okIf(result.cells.empty(), Status::Refused); break;
    default: break;
  }
  return reply;
}

}  // namespace locklab
