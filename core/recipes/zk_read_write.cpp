#include "core/recipes/recipe_info.h"
#include "core/recipes/zk_queue.h"

namespace locklab {
namespace {

class ZkReadWrite final : public ZkQueueRecipe {
 public:
  using ZkQueueRecipe::ZkQueueRecipe;

 private:
  Task<bool> acquire() override {
    const std::string stem = id + (reads() ? "-read-" : "-write-");
    co_await join(stem);
    for (;;) {
      // A reader waits only for the last writer ahead of it.
      const auto queue = co_await listQueue(reads() ? "-write-" : "");
      if (!queue.hasMyPlace) {
        // It went with an expired session.
        co_await join(stem);
        continue;
      }
      if (!queue.ahead) co_return granted(sequence() + 1);
      if (outOfPatience()) co_return co_await giveUp();
      if (co_await zk.get(*queue.ahead, {.watch = true}))
        co_await zk.changed(*queue.ahead, deadline);
    }
  }

  Task<> release() override {
    while (!(co_await zk.remove(place)).answered()) zk.renewSession();
  }
};

}  // namespace

RecipeInfo zkReadWrite() {
  using enum Step;
  return {
      .name = "zk-read-write",
      .title = {QT_TRANSLATE_NOOP("core", "ZooKeeper, read/write")},
      .summary = {QT_TRANSLATE_NOOP(
          "core",
          "Sequential znodes. A reader watches the last writer ahead of it, and a writer the node "
          "just ahead. Readers share, and none passes a writer.")},
      .lock = {.rule = OwnerRule::LowestSequence, .server = Server::ZooKeeper, .sharesReads = true},
      .steps = {Acquire, List, Watch, Wait, Read, Write, Release},
      .make = make<ZkReadWrite>,
      .traits = RecipeInfo::Expires | RecipeInfo::Fences};
}

}  // namespace locklab
