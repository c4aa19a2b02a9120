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
      const Reply inserted = co_await sql.run(Step::Acquire, Op::SqlInsert, millisecondsOf(ttl()));
      if (inserted.ok()) co_return true;
      // An INSERT whose reply was lost may have been applied.
      if (!inserted.answered() && co_await isMine()) co_return true;
      // Expiry is judged by the server's clock.
      if (!(co_await sql.run(Step::Acquire, Op::SqlDeleteExpired)).ok()) co_await retryPause();
    }
  }

  Task<bool> isMine() {
    for (;;) {
      sql.reconnect();
      const Reply row = co_await sql.run(Step::Acquire, Op::SqlSelect);
      if (row.answered()) co_return row.ok() && row.name.id == id;
    }
  }

  Task<> release() override {
    while (!(co_await sql.run(Step::Release, Op::SqlDelete)).answered()) sql.reconnect();
  }
};

}  // namespace

const RecipeFactory recipes::mysqlTable = make<MysqlTable>;

}  // namespace locklab
