#include "core/recipes/zk_queue.h"

namespace locklab {
namespace {

class ZkOrdered final : public ZkQueueRecipe {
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
      const auto ahead = queue.before(place);
      if (!ahead) co_return granted(place.sequence + 1);
      // The one ahead may only have given up, so list again on waking.
      if ((co_await zk.watch(*ahead)).ok()) co_await zk.changed();
    }
  }

  Task<> release() override {
    while (!(co_await zk.remove(place)).answered()) zk.renewSession();
  }
};

}  // namespace

const RecipeFactory recipes::zkOrdered = make<ZkOrdered>;

}  // namespace locklab
