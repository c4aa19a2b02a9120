#include "core/recipes/recipes.h"

namespace locklab {
namespace {

class MysqlGetLock final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    while (!(co_await sql.run(Step::Acquire, Op::SqlGetLock)).ok()) sql.reconnect();
    co_return true;
  }

  // If the connection dropped meanwhile, the lock went with it, and nobody was told.
  Task<> release() override {
    co_await sql.run(Step::Release, Op::SqlReleaseLock);
    sql.reconnect();
  }
};

}  // namespace

const RecipeFactory recipes::mysqlGetLock = make<MysqlGetLock>;

}  // namespace locklab
