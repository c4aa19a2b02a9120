#include "core/recipes/recipes.h"

namespace locklab {
namespace {

class LocalMutex final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  // Each process has a mutex of its own.
  Task<bool> acquire() override {
    co_await calls.call(Step::Acquire, {Op::MutexLock}, Where::current());
    co_return true;
  }

  Task<> release() override {
    co_await calls.call(Step::Release, {Op::MutexUnlock}, Where::current());
  }
};

}  // namespace

const RecipeFactory recipes::localMutex = make<LocalMutex>;

}  // namespace locklab
