#include "core/recipes/zk_queue.h"

#include <algorithm>

#include "core/scenario/errors.h"

namespace locklab {

ZkQueue::ZkQueue(const Reply& listed, RequestId own) {
  if (!listed.ok()) {
    throw SystemError(
        Error::tr("The lock's queue was deleted from ZooKeeper during the run. Run it again."));
  }
  const std::span<const Name> all = listed.children();
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].id == own || (i + 1 < all.size() && all[i + 1].id == own)) places_.push_back(all[i]);
  }
}

bool ZkQueue::contains(const Name& place) const {
  return std::ranges::find(places_, place) != places_.end();
}

std::optional<Name> ZkQueue::placeOf(RequestId id) const {
  const auto found = std::ranges::find(places_, id, &Name::id);
  return found == places_.end() ? std::nullopt : std::optional{*found};
}

std::optional<Name> ZkQueue::before(const Name& place) const {
  const auto found = std::ranges::find(places_, place);
  return found == places_.begin() ? std::nullopt : std::optional{*std::prev(found)};
}

Task<ZkQueue> ZkQueueRecipe::listQueue(Where where) {
  for (;;) {
    zk.renewSession();
    const Reply listed = co_await zk.list(where);
    if (listed.answered()) co_return ZkQueue{listed, id};
  }
}

Task<Name> ZkQueueRecipe::joinQueueOnce(Where where) {
  for (;;) {
    const Reply created = co_await zk.create({Object::Place, id}, expiry(), where);
    if (created.ok()) co_return created.name;
    if (const auto mine = (co_await listQueue(where)).placeOf(id)) co_return *mine;
  }
}

}  // namespace locklab
