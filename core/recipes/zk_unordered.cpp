#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

class ZkUnordered final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      zk.renewSession();
      const Reply made = co_await zk.create(key, id, {.ephemeral = expiry()});
      if (made) co_return granted(made.as<ZkAnswer>().stat.czxid);
      // One call both checks and watches, so no release can slip in between.
      const Reply found = co_await zk.get(key, {.watch = true});
      // The node is ours if a create was applied and its reply lost.
      if (found.text() == id) co_return granted(found.as<ZkAnswer>().stat.czxid);
      if (found.answered() && outOfPatience()) co_return false;
      if (found) co_await zk.changed(key, deadline);
    }
  }

  Task<> release() override {
    // While the session that took the lock lives, the node can only be ours. A later take may
    // have begun another.
    if (!isLastTake() && !co_await isMine()) co_return;
    while (!(co_await zk.remove(key)).answered()) {
      if (!co_await isMine()) co_return;
    }
  }

  Task<bool> isMine() {
    for (;;) {
      zk.renewSession();
      const Reply node = co_await zk.get(key);
      if (node.answered()) co_return node.text() == id;
    }
  }
};

}  // namespace

RecipeInfo zkUnordered() {
  using enum Step;
  return {
      .name = "zk-unordered",
      .title = {QT_TRANSLATE_NOOP("core", "ZooKeeper, unordered")},
      .summary = {QT_TRANSLATE_NOOP("core",
                                    "All try to create one ephemeral znode, and the losers watch "
                                    "it. Each release wakes them all, and the nearest wins.")},
      .lock = {OwnerRule::OneEntry, Server::ZooKeeper},
      .steps = {Acquire, Watch, Wait, Read, Write, Release},
      .make = make<ZkUnordered>,
      .traits = RecipeInfo::Expires | RecipeInfo::Fences};
}

}  // namespace locklab
