#include "core/runtime/recipe.h"

namespace locklab {

void Recipe::note(Kind kind, std::int64_t value, Where where) {
  calls.record().note({.value = static_cast<std::int32_t>(value), .id = request_.id, .kind = kind},
                      where);
  calls.setStep(kind == Kind::ReleaseBegan ? Step::Release : Step::Acquire);
}

// The code pane does not show this file, so its events have no line.
Task<> LockRecipe::serve() {
  if (!co_await acquire()) co_return;
  note(Kind::Granted, token_, {});
  co_await sell(token_);
  note(Kind::ReleaseBegan, 0, {});
  co_await release();
}

Task<> LockRecipe::releaseAnyway() {
  calls.setStep(Step::Release);
  co_await release();
  calls.setStep(Step::Acquire);
}

}  // namespace locklab
