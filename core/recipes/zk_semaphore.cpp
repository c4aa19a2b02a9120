#include <set>

#include "core/recipes/recipe_info.h"
#include "core/recipes/zk_queue.h"

namespace locklab {
namespace {

class ZkSemaphore final : public ZkQueueRecipe {
 public:
  using ZkQueueRecipe::ZkQueueRecipe;

 private:
  Task<bool> acquire() override {
    const auto permits = static_cast<std::size_t>(scenario().permits);
    co_await join(id + "-");
    for (;;) {
      const auto queue = co_await listNearest(permits);
      // A new session has no watches.
      if (calls.takeSessionLoss()) watched_.clear();
      if (!queue.hasMyPlace) {
        co_await join(id + "-");
        continue;
      }
      if (queue.ahead.size() < permits) co_return granted(sequence() + 1);
      if (outOfPatience()) co_return co_await giveUp();
      // Holders leave in any order, but its turn cannot come while all of these are there.
      if (!co_await watchAll(queue.ahead)) continue;
      if (const auto fired = co_await zk.anyChange(deadline)) watched_.erase(fired->name);
    }
  }

  Task<bool> watchAll(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
      if (watched_.contains(path)) continue;
      if (!co_await zk.get(path, {.watch = true})) co_return false;
      watched_.insert(path);
    }
    co_return true;
  }

  Task<> release() override {
    while (!(co_await zk.remove(place)).answered()) zk.renewSession();
  }

  std::set<std::string> watched_;
};

}  // namespace

RecipeInfo zkSemaphore() {
  using enum Step;
  return {.name = "zk-semaphore",
          .title = {QT_TRANSLATE_NOOP("core", "ZooKeeper, semaphore")},
          .summary = {QT_TRANSLATE_NOOP("core",
                                        "Sequential znodes, of which the first few hold. A waiter "
                                        "watches as many nodes ahead of it as there are permits.")},
          .lock = {OwnerRule::LowestSequence, Server::ZooKeeper},
          .steps = {Acquire, List, Watch, Wait, Read, Write, Release},
          .make = make<ZkSemaphore>,
          .traits = RecipeInfo::Expires | RecipeInfo::Fences | RecipeInfo::HasPermits};
}

}  // namespace locklab
