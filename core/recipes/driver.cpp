#include "core/recipes/recipe_info.h"
#include "core/runtime/recipe.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

class DriverRecipe final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    // The library does all that follows, in a process of its own.
    const Answer answer = co_await calls.driver->acquire(key, mode(), timeLeft(), onLost());
    if (answer.type == Granted) co_return granted(tokenIn(answer));
    // Its own clock decides when its patience is over.
    deadline = answer.type == Refused && workload().patience ? now() : Time::max();
    co_return false;
  }

  Task<> release() override {
    // The hold has ended, though the library has yet to hear of it.
    co_await calls.driver->release(key);
  }

  using Answer = Driver::Answer;
  using enum Answer::Type;

  Mode mode() const { return workload().mode; }
  std::function<void()> onLost() {
    return [this] { loseLock(); };
  }

  std::int64_t tokenIn(const Answer& grant) const {
    const std::int64_t token = parseInteger(grant.text).value_or(noToken);
    if (token >= 0 || reads() || !scenario().fencing) return std::max(token, noToken);
    refuse(
        scenario().origins, "lock.fencing",
        Error::tr("needs a whole number from 0 after \"locklab granted\", and the driver gave {}.",
                  inQuotes(grant.text)));
  }
};

}  // namespace

RecipeInfo anyDriver() {
  using enum Step;
  return {.lock = {.rule = OwnerRule::Library},
          .steps = {Acquire, Read, Renew, Write, Release},
          .make = make<DriverRecipe>};
}

}  // namespace locklab
