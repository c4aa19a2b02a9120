#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

class MysqlOptimistic final : public Recipe {
 public:
  using Recipe::Recipe;

 private:
  Task<> serve() override {
    for (;;) {
      const Reply row =
          co_await store.read(statement("SELECT qty, version FROM {} WHERE id = 1", store.name));
      const int left = store.stockIn(row) - 1;
      if (left < 0) co_return;
      co_await work();
      if (co_await setIfSameVersion(left, row)) co_return;
    }
  }

  Task<bool> setIfSameVersion(int left, const Reply& row) {
    // Every sale raises the version.
    const auto update =
        statement("UPDATE {} SET qty = {}, version = version + 1 WHERE id = 1 AND version = {}",
                  store.name, left, row.as<SqlAnswer>().cells.back());
    const Reply updated = co_await store.write(Purpose::WriteStockIfUnchanged, left, update);
    co_return updated.status != Status::Refused;
  }
};

}  // namespace

RecipeInfo mysqlOptimistic() {
  using enum Step;
  return {.name = "mysql-optimistic",
          .title = {QT_TRANSLATE_NOOP("core", "MySQL, optimistic")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "No lock: the UPDATE applies only if the version is the one that was read, or else "
              "it starts over. Retries grow with contention.")},
          .lock = {},
          .steps = {Read, Write},
          .make = make<MysqlOptimistic>,
          .traits = RecipeInfo::SellsByItself,
          .store = Server::MySql};
}

}  // namespace locklab
