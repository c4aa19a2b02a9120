#pragma once

#include "core/recipes/recipes.h"

namespace locklab {

/// The children of the queue znode, as one listing gave them. It keeps only a request's own places
/// and those just ahead of them, since it lives for as long as the request waits.
class ZkQueue {
 public:
  /// Throws SystemError if the queue itself is gone.
  ZkQueue(const Reply& listed, RequestId own);

  bool contains(const Name& place) const;
  std::optional<Name> placeOf(RequestId id) const;
  /// The place just ahead of this one, which must be in the queue.
  std::optional<Name> before(const Name& place) const;

 private:
  std::vector<Name> places_;
};

/// What the locks with a queue of sequential znodes share. The caller's line stands for each call.
class ZkQueueRecipe : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 protected:
  /// Lists until it is answered, in a new session if need be.
  Task<ZkQueue> listQueue(Where where = Where::current());
  /// Creates the request's place. After a lost reply it looks for the place by its request id,
  /// since the create may have been applied.
  Task<Name> joinQueueOnce(Where where = Where::current());

  Name place;
};

}  // namespace locklab
