#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

class MysqlTable final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      sql.reconnect();
      if (co_await sql.run("INSERT INTO {} VALUES ({}, '{}', {})", table_, row_, id,
                           expiryIn(ttl())))
        co_return true;
      Reply row = co_await liveRow();
      // An INSERT whose reply was lost may have been applied, and its TTL has been running since.
      if (row.text() == id &&
          co_await sql.run("UPDATE {} SET expires = {} WHERE id = {} AND owner = '{}' AND {}",
                           table_, expiryIn(ttl()), row_, id, unexpired))
        co_return true;
      if (!row)
        co_await sql.run("DELETE FROM {} WHERE id = {} AND expires <= UTC_TIMESTAMP(6)", table_,
                         row_);
      // It polls by reading, since a crowd of INSERTs would deadlock on the row.
      while (row && row.text() != id) {
        if (!co_await retryPause()) co_return false;
        row = co_await liveRow();
      }
    }
  }

  // Expiry is judged by the server's clock.
  Task<Reply> liveRow() {
    for (;;) {
      sql.reconnect();
      Reply row =
          co_await sql.run("SELECT owner FROM {} WHERE id = {} AND {}", table_, row_, unexpired);
      if (row.answered()) co_return row;
    }
  }

  Task<> release() override {
    while (!(co_await sql.run("DELETE FROM {} WHERE id = {} AND owner = '{}'", table_, row_, id))
                .answered())
      sql.reconnect();
  }

  const std::string& table_ = calls.host().names.lockTable;
  const std::size_t row_ = rowOf(lockId());
};

}  // namespace

RecipeInfo mysqlTable() {
  using enum Step;
  return {.name = "mysql-table",
          .title = {QT_TRANSLATE_NOOP("core", "MySQL, lock table")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "INSERTs a row to lock, and DELETEs its own to release. Anyone may remove a row past "
              "its expiry. With expiry off, a crash blocks everyone.")},
          .lock = {OwnerRule::OneEntry, Server::MySql},
          .steps = {Acquire, Wait, Read, Write, Release},
          .make = make<MysqlTable>,
          .traits = RecipeInfo::Expires | RecipeInfo::Polls};
}

}  // namespace locklab
