#include "core/recipes/recipes.h"

namespace locklab {
namespace {

class MysqlTable final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      sql.reconnect();
      if ((co_await sql.run(Step::Acquire, Op::SqlInsert, millisecondsOf(ttl()))).ok())
        co_return true;
      Reply row = co_await liveRow();
      // An INSERT whose reply was lost may have been applied, and its TTL has been running since.
      if (row.ok() && row.name.id == id &&
          (co_await sql.run(Step::Acquire, Op::SqlSetTtl, millisecondsOf(ttl()))).ok())
        co_return true;
      if (!row.ok()) co_await sql.run(Step::Acquire, Op::SqlDeleteExpired);
      // It polls by reading, since a crowd of INSERTs would deadlock on the row.
      while (row.ok() && row.name.id != id) {
        co_await retryPause();
        row = co_await liveRow();
      }
    }
  }

  // Expiry is judged by the server's clock.
  Task<Reply> liveRow() {
    for (;;) {
      sql.reconnect();
      Reply row = co_await sql.run(Step::Acquire, Op::SqlSelect);
      if (row.answered()) co_return row;
    }
  }

  Task<> release() override {
    while (!(co_await sql.run(Step::Release, Op::SqlDelete)).answered()) sql.reconnect();
  }
};

}  // namespace

const RecipeFactory recipes::mysqlTable = make<MysqlTable>;

}  // namespace locklab
