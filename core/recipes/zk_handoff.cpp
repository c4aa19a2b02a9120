#include "core/recipes/recipe_info.h"
#include "core/recipes/zk_queue.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

class ZkHandoff final : public ZkQueueRecipe {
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
      // Only a holder marks its node, so a mark is a grant. A plain delete may be a waiter's death.
      if (co_await zk.get(*queue.ahead, {.watch = true}) &&
          co_await zk.changed(*queue.ahead, deadline))
        co_return granted(sequence() + 1);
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
    const std::vector markAndRemove{ZooKeeper::setting(place, ""), ZooKeeper::removing(place)};
    while (!(co_await zk.multi(markAndRemove)).answered()) zk.renewSession();
  }

  // With no mark, or its successor would take that for a grant.
  Task<> withdraw() override {
    while (!(co_await zk.remove(place)).answered()) zk.renewSession();
  }
};

}  // namespace

RecipeInfo zkHandoff() {
  using enum Step;
  return {.name = "zk-handoff",
          .title = {QT_TRANSLATE_NOOP("core", "ZooKeeper, hand-off")},
          .summary = {QT_TRANSLATE_NOOP(
              "core",
              "Ordered, but the holder marks its znode as it deletes it. The successor sees the "
              "mark and holds the lock at once, one round trip sooner.")},
          .lock = {OwnerRule::LowestSequence, Server::ZooKeeper},
          .steps = {Acquire, List, Watch, Wait, Read, Write, Release},
          .make = make<ZkHandoff>,
          .traits = RecipeInfo::Expires | RecipeInfo::Fences};
}

}  // namespace locklab
