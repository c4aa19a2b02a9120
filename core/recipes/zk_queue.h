#pragma once

#include <optional>
#include <string>

#include "core/runtime/recipe.h"

namespace locklab {

/// What the locks with a queue of sequential znodes share. The caller's line stands for each call.
class ZkQueueRecipe : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 protected:
  /// All that a waiter needs of a listing, which can be long.
  struct Standing {
    bool hasMyPlace = false;
    /// The path of the place with the next lower sequence.
    std::optional<std::string> ahead;
  };

  /// Of `place`.
  std::int64_t sequence() const;

  Task<Standing> listQueue(Where where = Where::current());
  /// Creates a sequential znode whose name begins so, as `place`. False if it heard no success.
  Task<bool> createPlace(std::string stem, Where where = Where::current());
  /// Lists the queue, and takes a znode whose name begins so as `place`, if there is one.
  Task<bool> findPlace(std::string stem, Where where = Where::current());

  /// The path of the request's znode.
  std::string place;

 private:
  /// Lists until it is answered, in a new session if need be.
  Task<Reply> children(Where where);
};

}  // namespace locklab
