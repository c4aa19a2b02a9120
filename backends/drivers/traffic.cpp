#include "backends/drivers/traffic.h"

#include <algorithm>
#include <ranges>

namespace locklab {

void Traffic::beginStep(Step step, Where where) {
  step_ = step;
  where_ = where;
  isWarm_ = isInAStep_ = true;
  hasSlept_ = false;
  answeredAt_.reset();
  firstCommand_.reset();
}

void Traffic::endStep(bool holds) {
  step_ = holds ? Step::Renew : Step::Release;
  isInAStep_ = holds;
}

void Traffic::noteSleep(bool triesAgain) {
  hasSlept_ = true;
  Event slept{.value = triesAgain ? 1 : 0, .kind = Kind::Slept, .step = Step::Wait};
  calls_.record().note(slept.with(Sleep::InLibrary), where_);
}

bool Traffic::noteIfWaiting(Duration quiet) {
  if (step_ != Step::Acquire || hasSlept_) return true;
  if (answeredAt_ && openCalls_ == 0 && calls_.scheduler().now() - *answeredAt_ >= quiet)
    noteSleep(false);
  return hasSlept_;
}

std::optional<Call> Traffic::callOf(Command command) const {
  // A recording allows a worker 64.
  constexpr std::size_t mostOpenCalls = 48;
  if (!isWarm_ || openCalls_ >= mostOpenCalls) return {};
  const auto* redis = std::get_if<RedisCommand>(&command);
  const bool subscribes = redis != nullptr && redis->verb() == RedisVerb::Subscribe;
  const Purpose purpose = purposeOf(command);
  return Call{.command = std::move(command),
              .server = server_,
              .use = subscribes ? Link::Use::Channel : Link::Use::Lock,
              .step = step_,
              .purpose = purpose,
              .where = where_,
              .isAside = !isInAStep_ || step_ == Step::Renew,
              .isAStep = isInAStep_};
}

void Traffic::called(const Call& call, Ticket ticket) {
  const auto* redis = std::get_if<RedisCommand>(&call.command);
  if (redis != nullptr && step_ == Step::Acquire) {
    const auto headOf = [](const RedisCommand& command) {
      return command.words() | std::views::take(2);
    };
    if (!firstCommand_) firstCommand_ = *redis;
    if (answeredAt_ && std::ranges::equal(headOf(*redis), headOf(*firstCommand_))) noteSleep(true);
  }
  ++openCalls_;
  calls_.record().called(call, ticket);
}

void Traffic::answered(const Call& call, Ticket ticket, const Reply& reply) {
  --openCalls_;
  if (call.step == step_ && reply.answered()) answeredAt_ = calls_.scheduler().now();
  calls_.record().answered(call, ticket, reply);
}

void Traffic::keepSession(const Notice& opened) {
  std::ranges::copy(opened.message | std::views::take(session_.password.size()),
                    session_.password.begin());
  session_.id = opened.session;
}

void Traffic::noticed(const Notice& notice) {
  using enum Notice::Type;
  CallRecord& record = calls_.record();
  if (notice.type == WatchFired && !isWarm_) return;
  if (notice.type != SessionOpened && notice.type != SessionLost) return record.noticed(notice);
  const std::int64_t before = std::exchange(recordedSession_, notice.session);
  if (notice.type == SessionOpened && before == notice.session) return record.noticed({Heartbeat});
  // A library that has given its session up by itself just opens another.
  if (before != 0 && isWarm_) record.noticed({SessionLost});
  if (notice.type == SessionOpened) record.noticed(notice);
}

void Traffic::noteDisconnection() {
  calls_.record().note(
      {.value = static_cast<std::int32_t>(ServerSet::None | server_), .kind = Kind::Disconnected});
}

}  // namespace locklab
