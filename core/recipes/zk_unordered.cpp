#include "core/recipes/recipes.h"

namespace locklab {
namespace {

class ZkUnordered final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      zk.renewSession();
      const Reply created = co_await zk.create(node_, expiry());
      if (created.ok()) co_return granted(created.token);

      // One call both checks and watches, so no release can slip in between.
      const Reply found = co_await zk.watch({Object::Lock});
      if (!found.ok()) continue;
      // The node is ours if a create was applied and its reply lost.
      if (found.name.id == id) co_return granted(found.token);
      co_await zk.changed();
    }
  }

  Task<> release() override {
    // While the session that took the lock lives, the node can only be ours.
    while (!(co_await zk.remove(node_)).answered()) {
      if (!co_await isMine()) co_return;
    }
  }

  Task<bool> isMine() {
    for (;;) {
      zk.renewSession();
      const Reply found = co_await zk.get(Step::Release, {Object::Lock});
      if (found.answered()) co_return found.name.id == id;
    }
  }

  const Name node_{Object::Lock, id};
};

}  // namespace

const RecipeFactory recipes::zkUnordered = make<ZkUnordered>;

}  // namespace locklab
