#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"

namespace locklab {
namespace {

class LocalMutex final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  // Each process has a mutex of its own.
  Task<bool> acquire() override {
    if (co_await process.lockMutex(deadline)) co_return true;
    co_return co_await giveUp();
  }

  Task<> release() override { co_await process.unlockMutex(); }
};

}  // namespace

RecipeInfo localMutex() {
  using enum Step;
  return {.name = "local-mutex",
          .title = {QT_TRANSLATE_NOOP("core", "Mutex in the process")},
          .summary = {QT_TRANSLATE_NOOP("core",
                                        "One mutex a process, like synchronized. Right in one "
                                        "process; two processes have two mutexes, and oversell.")},
          .lock = {OwnerRule::OneEntry},
          .steps = {Acquire, Read, Write, Release},
          .make = make<LocalMutex>,
          .traits = RecipeInfo::SharesAProcess};
}

}  // namespace locklab
