#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

// Any deletion opens whichever latch the process has now, and the watch is set again.
Task<> onWatch(CallLayer& calls, Notice fired) {
  if (fired.cause == WatchCause::Deleted) co_await Process{calls}.openLatch();
  co_await ZooKeeper{calls}.aside().exists(fired.name, {.watch = true});
}

class ZkArticle final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    calls.listen(onWatch);
    for (;;) {
      zk.renewSession();
      // Defect 3: a create that failed, even by a lost reply, means "held by another".
      if (co_await zk.create(key, id, {.ephemeral = expiry()})) co_return true;
      // Defect 2: it does not look at the answer, so a release just before this is missed.
      co_await zk.exists(key, {.watch = true});
      // Defect 1: this replaces the process's one latch, so an earlier waiter never wakes.
      if (!co_await process.awaitNewLatch(deadline)) co_return false;
    }
  }

  // Defect 4: it deletes the path, whoever owns it.
  Task<> release() override {
    while ((co_await zk.remove(key)).status == Status::SessionExpired) zk.renewSession();
  }
};

}  // namespace

RecipeInfo zkArticle() {
  using enum Step;
  return {.name = "zk-article",
          .title = {QT_TRANSLATE_NOOP("core", "ZooKeeper, tutorial")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "One ephemeral znode, with a tutorial's defects: a latch shared by the process, no "
              "second look after the watch, any failure taken for held, and a blind delete. Unlike "
              "there, each worker has its own session and the parent exists.")},
          .lock = {OwnerRule::OneEntry, Server::ZooKeeper},
          .steps = {Acquire, Watch, Wait, Read, Write, Release},
          .make = make<ZkArticle>,
          .traits = RecipeInfo::Expires | RecipeInfo::SharesAProcess};
}

}  // namespace locklab
