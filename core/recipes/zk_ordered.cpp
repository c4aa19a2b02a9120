#include "core/recipes/recipe_info.h"
#include "core/recipes/zk_queue.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

class ZkOrdered final : public ZkQueueRecipe {
 public:
  using ZkQueueRecipe::ZkQueueRecipe;

 private:
  Task<bool> acquire() override {
    co_await joinQueue();
    for (;;) {
      const auto queue = co_await listQueue();
      if (!queue.hasMyPlace) {
        // It went with an expired session.
        co_await joinQueue();
        continue;
      }
      if (!queue.ahead) co_return granted(sequence() + 1);
      if (outOfPatience()) co_return co_await giveUp();
      // The one ahead may only have given up, so list again on waking.
      if (co_await zk.get(*queue.ahead, {.watch = true}))
        co_await zk.changed(*queue.ahead, deadline);
    }
  }

  Task<> joinQueue() {
    for (;;) {
      if (co_await createPlace(id + "-")) co_return;
      // A create whose reply was lost may have been applied.
      if (co_await findPlace(id + "-")) co_return;
    }
  }

  Task<> release() override {
    while (!(co_await zk.remove(place)).answered()) zk.renewSession();
  }
};

}  // namespace

RecipeInfo zkOrdered() {
  using enum Step;
  return {
      .name = "zk-ordered",
      .title = {QT_TRANSLATE_NOOP("core", "ZooKeeper, ordered")},
      .summary = {QT_TRANSLATE_NOOP("core",
                                    "Each creates a sequential znode and watches the one before "
                                    "it. Grants follow arrival, and a release wakes one worker.")},
      .lock = {OwnerRule::LowestSequence, Server::ZooKeeper},
      .steps = {Acquire, List, Watch, Wait, Read, Write, Release},
      .make = make<ZkOrdered>,
      .traits = RecipeInfo::Expires | RecipeInfo::Fences};
}

}  // namespace locklab
