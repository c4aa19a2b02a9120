#include "core/recipes/recipe_info.h"
#include "core/recipes/zk_queue.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

class ZkOrderedNaive final : public ZkQueueRecipe {
 public:
  using ZkQueueRecipe::ZkQueueRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      co_await joinQueue();
      for (auto queue = co_await listQueue(); queue.hasMyPlace; queue = co_await listQueue()) {
        if (!queue.ahead) co_return true;
        if (outOfPatience()) co_return co_await giveUp();
        if (co_await zk.get(*queue.ahead, {.watch = true}))
          co_await zk.changed(*queue.ahead, deadline);
      }
    }
  }

  Task<> joinQueue() {
    for (;;) {
      zk.renewSession();
      if (co_await createPlace("lock-")) co_return;
      // The flaw: a create whose reply was lost is sent again, and the first node stays.
    }
  }

  Task<> release() override {
    while (!(co_await zk.remove(place)).answered()) zk.renewSession();
  }
};

}  // namespace

RecipeInfo zkOrderedNaive() {
  using enum Step;
  return {.name = "zk-ordered-naive",
          .title = {QT_TRANSLATE_NOOP("core", "ZooKeeper, naive queue")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "Sequential znodes, where a failed create is simply sent again. A lost reply leaves "
              "an orphan that its own worker waits behind.")},
          .lock = {OwnerRule::LowestSequence, Server::ZooKeeper},
          .steps = {Acquire, List, Watch, Wait, Read, Write, Release},
          .make = make<ZkOrderedNaive>,
          .traits = RecipeInfo::Expires};
}

}  // namespace locklab
