#include "core/recipes/recipes.h"

namespace locklab {
namespace {

class MysqlForUpdate final : public Recipe {
 public:
  using Recipe::Recipe;

 private:
  Task<> serve() override {
    while (!co_await transact()) note(Kind::StartedOver);
  }

  /// False if the connection dropped before the COMMIT was sent, which undid everything.
  Task<bool> transact() {
    Reply stock;
    do {
      sql.reconnect();
      stock = co_await sql.run(Step::Acquire, Op::SqlSelectForUpdate);
    } while (!stock.ok());
    note(Kind::Granted);
    if (stock.value <= 0) {
      note(Kind::ReleaseBegan);
      co_await sql.run(Step::Release, Op::SqlCommit);
      co_return true;
    }

    co_await work();
    const Reply updated = co_await sql.run(Step::Write, Op::SqlUpdateUncommitted, stock.value - 1);
    note(Kind::ReleaseBegan);
    if (!updated.ok()) co_return false;
    const Reply committed = co_await sql.run(Step::Release, Op::SqlCommitSale, stock.value - 1);
    co_return !maySendAgain(committed.status);
  }
};

}  // namespace

const RecipeFactory recipes::mysqlForUpdate = make<MysqlForUpdate>;

}  // namespace locklab
