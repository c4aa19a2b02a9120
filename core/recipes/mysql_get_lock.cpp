#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

class MysqlGetLock final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      sql.reconnect();
      const std::string timeout = timeLeft() > 0s ? inSeconds(timeLeft()) : "86400";
      const Reply got = co_await sql.until(deadline).run("SELECT GET_LOCK('{}', {})", key, timeout);
      if (got) co_return true;
      // MySQL breaks a deadlock by refusing the call that closes it.
      if (got.status == Status::RolledBack || outOfPatience()) co_return false;
    }
  }

  // If the connection dropped meanwhile, the lock went with it, and nobody was told.
  Task<> release() override {
    co_await sql.run("SELECT RELEASE_LOCK('{}')", key);
    sql.reconnect();
  }
};

}  // namespace

RecipeInfo mysqlGetLock() {
  using enum Step;
  return {.name = "mysql-get-lock",
          .title = {QT_TRANSLATE_NOOP("core", "MySQL, GET_LOCK")},
          .summary = {QT_TRANSLATE_NOOP("core",
                                        "Waits in GET_LOCK for a named lock. The lock dies with "
                                        "its connection, and the holder is not told.")},
          .lock = {OwnerRule::NamedLock, Server::MySql},
          .steps = {Acquire, Read, Write, Release},
          .make = make<MysqlGetLock>};
}

}  // namespace locklab
