#include "core/runtime/recipe.h"

#include <algorithm>

namespace locklab {
namespace {

void record(const Request& request, Event event, Where where) {
  CallLayer& calls = request.calls;
  event.id = request.idOf(request.take);
  calls.record().turnTo(event.id, request.lock(), request.workload.mode);
  calls.record().note(event, where,
                      {request.run.hasNamedLocks() ? request.run.lockNames[indexOf(request.lock())]
                                                   : std::string_view{}});
  calls.setStep(event.kind == Kind::ReleaseBegan || event.kind == Kind::GaveUp ? Step::Release
                                                                               : Step::Acquire);
}

}  // namespace

void Request::note(Kind kind, std::int64_t value, Where where) const {
  record(*this, {.value = static_cast<std::int32_t>(value), .kind = kind}, where);
}

Time Request::begin(Kind kind) const {
  const std::optional<Duration>& patience = workload.patience;
  record(*this,
         Event{.value = toMilliseconds(patience.value_or(0s)), .kind = kind}.with(
             patience.has_value()),
         {});
  calls.forgetNotifications();
  if (take == 0) calls.callJobOn();
  return calls.endOfPatience = patience ? calls.scheduler().now() + *patience : Time::max();
}

void Recipe::note(Kind kind, Where where) {
  if (kind == Kind::Granted) ++granted_;
  if (kind != Kind::StartedOver) return request_.note(kind, 0, where);
  request_.take = 0;
  deadline = request_.begin(kind);
}

Task<> Recipe::doJob() {
  if (!scenario().usesStock()) return usePermit();
  if (reads()) return readTwice(request_.token);
  return workload().commit == Commit::AtOnce ? sell(request_.token)
                                             : sellUncommitted(request_.token);
}

Task<bool> Recipe::takeAgain() {
  if (request_.take + 1 == request_.takes.size()) co_return false;
  if (workload().gap > 0s) co_await calls.scheduler().sleep(workload().gap);
  ++request_.take;
  deadline = request_.begin(Kind::TakeBegan);
  co_return true;
}

void Recipe::releaseAll(Where where) {
  while (granted_ > 0) {
    request_.take = --granted_;
    request_.note(Kind::ReleaseBegan, 0, where);
  }
}

Recipe::RetryPause Recipe::retryPause(Duration extra, Where where) {
  const Duration pause = scenario().retry + extra;
  if (deadline == Time::max()) return {calls.sleepUntilRetry(pause, where), true};
  if (outOfPatience()) return {};
  return {calls.sleepUntilRetry(std::min(pause, deadline - now()), where), true};
}

// The code pane does not show this file, so its events have no line.
Task<> LockRecipe::serve() {
  if (!co_await acquire()) {
    if (!hasGivenUp_ && outOfPatience()) request_.note(Kind::GaveUp);
    co_return;
  }
  isHolding_ = true;
  request_.note(Kind::Granted,
                request_.token <= INT32_MAX ? std::max(request_.token, std::int64_t{0}) : 0);
  co_await (isLastTake() ? doJob() : serveNextTake());
  record(request_, Event{.kind = Kind::ReleaseBegan}.with(!std::exchange(isHolding_, false)), {});
  co_await release();
}

Task<> LockRecipe::serveNextTake() {
  if (workload().gap > 0s) co_await calls.scheduler().sleep(workload().gap);
  Request next = request_;
  ++next.take;
  const std::unique_ptr<Recipe> recipe = next.makeRecipe(next);
  co_await recipe->begin(Kind::TakeBegan);
}

Task<> LockRecipe::releaseAnyway() {
  calls.setStep(Step::Release);
  co_await release();
  calls.setStep(Step::Acquire);
}

void LockRecipe::loseLock() {
  if (!std::exchange(isHolding_, false)) return;
  calls.record().noteOf(request_.lock(),
                        {.id = request_.idOf(request_.take), .kind = Kind::LockLost});
  calls.callJobOff();
}

Task<bool> LockRecipe::giveUp() {
  hasGivenUp_ = true;
  request_.note(Kind::GaveUp);
  co_await withdraw();
  co_return false;
}

std::int64_t LockRecipe::depth() const {
  return std::ranges::count(request_.takes.first(request_.take + 1), request_.lock());
}

std::string LockRecipe::outermostId() const {
  const auto first = std::ranges::find(request_.takes, request_.lock()) - request_.takes.begin();
  return toText(request_.idOf(static_cast<std::uint32_t>(first)));
}

Duration LockRecipe::atMost(Duration expected) const {
  if (expected > 0s) expected = std::min(expected, calls.host().shortestTtl + 2ms);
  const Duration left = timeLeft();
  return left == 0s || expected == 0s ? std::max(left, expected) : std::min(left, expected);
}

}  // namespace locklab
