#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"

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
    const Reply row = co_await lockRow();
    if (!row) co_return co_await commitNothing();
    if (reads()) co_return co_await readAgain();
    const int left = store.stockIn(row) - 1;
    if (left < 0) co_return co_await commitNothing();
    co_await work();
    const Reply updated =
        co_await sql.at(Step::Write).run("UPDATE {} SET qty = {} WHERE id = 1", store.name, left);
    releaseAll();
    if (!updated) co_return false;
    const Reply committed = co_await sql.selling(left).run("COMMIT");
    co_return !maySendAgain(committed.status);
  }

  // A transaction that has the row gets it again at once.
  Task<Reply> lockRow() {
    for (;;) {
      sql.reconnect();
      Reply row = co_await sql.until(deadline).run("SELECT qty FROM {} WHERE id = 1 FOR UPDATE",
                                                   store.name);
      if (!row && !outOfPatience()) continue;
      note(row ? Kind::Granted : Kind::GaveUp);
      if (!row || !co_await takeAgain()) co_return row;
    }
  }

  Task<bool> readAgain() {
    co_await work();
    const Reply row =
        co_await sql.at(Step::Read).run("SELECT qty FROM {} WHERE id = 1", store.name);
    if (row) note(Kind::Served);
    co_await commitNothing();
    co_return row.answered();
  }

  Task<bool> commitNothing() {
    releaseAll();
    co_await sql.run("COMMIT");
    co_return true;
  }
};

}  // namespace

RecipeInfo mysqlForUpdate() {
  using enum Step;
  return {.name = "mysql-for-update",
          .title = {QT_TRANSLATE_NOOP("core", "MySQL, FOR UPDATE")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "Locks the stock's own row, and COMMIT both sells and releases. A crash frees the "
              "row at once; a pause never does.")},
          .lock = {OwnerRule::RowLock, Server::MySql},
          .steps = {Acquire, Read, Write, Release},
          .make = make<MysqlForUpdate>,
          .traits = RecipeInfo::SellsByItself,
          .store = Server::MySql};
}

}  // namespace locklab
