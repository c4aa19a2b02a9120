#include "core/script/take.h"

#include <algorithm>

namespace locklab::script {

std::shared_ptr<Life> Life::of(CallLayer& calls, const Scenario& scenario, RequestId first) {
  if (!calls.interpreter) calls.interpreter = std::make_shared<Life>(calls, scenario, first);
  return std::static_pointer_cast<Life>(calls.interpreter);
}

Life::Life(CallLayer& calls, const Scenario& scenario, RequestId first)
    : interpreter(*scenario.script, scenario.seedOf(Draw::Own, first.worker, first.serial),
                  calls.wallClock() / 1ms),
      readsServersClock(mentionsServersClock(*scenario.script)),
      keyList(std::string{calls.host().names.prefixOn(Server::Redis)} += keyListName) {
  calls.divertNotifications([this](const Notice& notice) {
    for (Take* take : takes) take->offer(notice);
  });
}

Take::Take(std::shared_ptr<Life> owner, CallLayer& layer, std::string_view lockKey)
    : life(std::move(owner)), calls(layer), key(lockKey) {
  life->takes.push_back(this);
}

Take::~Take() {
  std::erase(life->takes, this);
  for (const int reference : references)
    luaL_unref(life->interpreter.sandbox.state(), LUA_REGISTRYINDEX, reference);
}

void Take::offer(const Notice& notice) {
  // A subscriber that has stopped reading goes on being sent messages.
  constexpr std::size_t mostUnread = 2'000;
  if (notice.type == Notice::Type::WatchFired
          ? !names.contains(notice.name) || inbox.size() >= mostUnread
          : notice.type == Notice::Type::SubscriptionLost && names.empty())
    return;
  if (notice.type != Notice::Type::WatchFired) names.clear();
  inbox.push_back(notice);
  for (const Sleeper& sleeper : sleepers_) {
    if (sleeper.listens) calls.scheduler().wake(sleeper.ticket);
  }
  std::erase_if(sleepers_, [](const Sleeper& sleeper) { return sleeper.listens; });
}

Scheduler::Park Take::sleepUntil(Time time, bool listens) {
  std::erase_if(sleepers_,
                [&](const Sleeper& sleeper) { return sleeper.until <= calls.scheduler().now(); });
  const Scheduler::Park park = calls.scheduler().sleepUntil(time);
  sleepers_.push_back({park.ticket, time, listens});
  return park;
}

std::vector<std::string> Take::end() {
  hasEnded_ = true;
  onLost = {};
  std::erase(life->takes, this);
  for (const Sleeper& sleeper : std::exchange(sleepers_, {}))
    calls.scheduler().wake(sleeper.ticket);
  std::vector<std::string> unneeded;
  for (const std::string& name : names) {
    const auto needsIt = [&](const Take* other) { return other->names.contains(name); };
    if (life->interpreter.server == Server::Redis && std::ranges::none_of(life->takes, needsIt))
      unneeded.push_back(name);
  }
  return unneeded;
}

}  // namespace locklab::script
