#include "core/recipes/zk_queue.h"

#include <algorithm>

#include "core/scenario/errors.h"

namespace locklab {

ZkQueue::ZkQueue(Reply listed) : places_(std::move(listed.children)) {
  if (!listed.ok()) {
    throw SystemError(
        Error::tr("The lock's queue was deleted from ZooKeeper during the run. Run it again."));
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
  std::optional<Name> nearest;
  for (const Name& other : places_) {
    if (other.sequence < place.sequence && (!nearest || other.sequence > nearest->sequence)) {
      nearest = other;
    }
  }
  return nearest;
}

Task<ZkQueue> ZkQueueRecipe::listQueue(Where where) {
  for (;;) {
    zk.renewSession();
    Reply listed = co_await zk.list(where);
    if (listed.answered()) co_return ZkQueue{std::move(listed)};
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
