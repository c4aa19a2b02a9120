#include "core/recipes/recipes.h"
#include "core/recipes/zk_queue.h"

namespace locklab {
namespace {

class ZkOrdered final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    place_ = co_await joinQueue();
    for (;;) {
      const ZkQueue queue = co_await listQueue();
      if (!queue.placeOf(id)) {
        place_ = co_await joinQueue();  // It went with an expired session.
        continue;
      }
      const auto ahead = queue.before(place_);
      if (!ahead) co_return true;
      // The one ahead may only have given up, so list again on waking.
      if ((co_await zk.watch(*ahead)).ok()) co_await zk.changed();
    }
  }

  Task<Name> joinQueue() {
    for (;;) {
      const Reply created = co_await zk.create(Step::Acquire, {Object::Place, id}, expiry());
      if (created.ok()) co_return created.name;
      // A create whose reply was lost may have been applied.
      if (const auto mine = (co_await listQueue()).placeOf(id)) co_return *mine;
    }
  }

  Task<ZkQueue> listQueue() {
    for (;;) {
      zk.renewSession();
      Reply listed = co_await zk.list();
      if (listed.answered()) co_return ZkQueue{std::move(listed)};
    }
  }

  Task<> release() override {
    while (!(co_await zk.remove(Step::Release, place_)).answered()) zk.renewSession();
  }

  Name place_;
};

}  // namespace

const RecipeFactory recipes::zkOrdered = make<ZkOrdered>;

}  // namespace locklab
