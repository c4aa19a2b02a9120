#include "core/recipes/zk_queue.h"

namespace locklab {
namespace {

class ZkOrderedNaive final : public ZkQueueRecipe {
 public:
  using ZkQueueRecipe::ZkQueueRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      // The flaw: a create whose reply was lost is sent again, and the first node stays.
      zk.renewSession();
      const Reply created = co_await zk.create({Object::Place, id}, expiry());
      if (!created.ok()) continue;
      place = created.name;

      for (ZkQueue queue = co_await listQueue(); queue.contains(place);
           queue = co_await listQueue()) {
        const auto ahead = queue.before(place);
        if (!ahead) co_return true;
        if ((co_await zk.watch(*ahead)).ok()) co_await zk.changed();
      }
    }
  }

  Task<> release() override {
    while (!(co_await zk.remove(place)).answered()) zk.renewSession();
  }
};

}  // namespace

const RecipeFactory recipes::zkOrderedNaive = make<ZkOrderedNaive>;

}  // namespace locklab
