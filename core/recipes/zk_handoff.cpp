#include "core/recipes/zk_queue.h"

namespace locklab {
namespace {

class ZkHandoff final : public ZkQueueRecipe {
 public:
  using ZkQueueRecipe::ZkQueueRecipe;

 private:
  Task<bool> acquire() override {
    place = co_await joinQueueOnce();
    for (;;) {
      const auto queue = co_await listQueue();
      if (!queue.contains(place)) {
        // It went with an expired session.
        place = co_await joinQueueOnce();
        continue;
      }
      // Only a holder marks its node, so a mark is a grant. A plain delete may be a waiter's death.
      const auto ahead = queue.before(place);
      if (!ahead || ((co_await zk.watch(*ahead)).ok() && co_await zk.changed()))
        co_return granted(place.sequence + 1);
    }
  }

  Task<> release() override {
    while (!(co_await zk.markAndRemove(place)).answered()) zk.renewSession();
  }
};

}  // namespace

const RecipeFactory recipes::zkHandoff = make<ZkHandoff>;

}  // namespace locklab
