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
  struct Nearest {
    bool hasMyPlace = false;
    /// The paths of some places just ahead, the nearest last.
    std::vector<std::string> ahead;
  };

  /// Of `place`.
  std::int64_t sequence() const;

  /// Only places whose names contain `among` count as ahead.
  Task<Standing> listQueue(std::string_view among = {}, Where where = Where::current());
  Task<Nearest> listNearest(std::size_t count, Where where = Where::current());
  /// Creates a place whose name begins so, exactly once.
  Task<> join(std::string stem, Where where = Where::current());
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
