#include "core/recipes/recipes.h"

namespace locklab {
namespace {

// Any deletion opens whichever latch the process has now, and the watch is set again.
Task<> onWatch(CallLayer& calls, WatchCause cause) {
  if (cause == WatchCause::Deleted) co_await Process{calls}.openLatch();
  co_await calls.callAside(Step::Watch, {Op::ZkWatchExists, {Object::Lock}}, Where::current());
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
      if ((co_await zk.create(node_, expiry())).ok()) co_return true;
      // Defect 2: it does not look at the answer, so a release just before this is missed.
      co_await zk.watchExists({Object::Lock});
      // Defect 1: this replaces the process's one latch, so an earlier waiter never wakes.
      co_await process.awaitNewLatch();
    }
  }

  // Defect 4: it deletes the path, whoever owns it.
  Task<> release() override {
    while ((co_await zk.remove(node_)).status == Status::SessionExpired) zk.renewSession();
  }

  const Name node_{Object::Lock, id};
};

}  // namespace

const RecipeFactory recipes::zkArticle = make<ZkArticle>;

}  // namespace locklab
