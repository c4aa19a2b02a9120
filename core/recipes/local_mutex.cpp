#include "core/recipes/recipes.h"

namespace locklab {
namespace {

class LocalMutex final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  // Each process has a mutex of its own.
  Task<bool> acquire() override {
    co_await process.lockMutex();
    co_return true;
  }

  Task<> release() override { co_await process.unlockMutex(); }
};

}  // namespace

const RecipeFactory recipes::localMutex = make<LocalMutex>;

}  // namespace locklab
