#include "core/recipes/zk_queue.h"

#include <algorithm>

#include "core/scenario/errors.h"

namespace locklab {

ZkQueue::ZkQueue(Reply listed) : places_(std::move(listed.children)) {
  if (!listed.ok()) {
    throw SystemError("The lock's queue was deleted from ZooKeeper during the run. Run it again.");
  }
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

}  // namespace locklab
