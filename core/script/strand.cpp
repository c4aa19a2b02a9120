#include "core/script/strand.h"

#include <algorithm>

#include "core/lua/position.h"
#include "core/lua/values.h"
#include "core/scenario/errors.h"

namespace locklab::script {
namespace {

// In instructions. A long answer may need sorting.
constexpr std::int64_t refundOfACall = 2'500;
constexpr std::int64_t refundOfAnItem = 3'000;
constexpr std::int32_t longestCycle = 4;
constexpr std::size_t mostRepetitions = 16;

// Lua writes 14 digits of a number, and these bits tell a run's sessions apart.
std::int64_t sessionNumber(std::int64_t session) {
  return session & ((std::int64_t{1} << 46) - 1);
}

int pushFailure(lua_State* lua, const char* why) {
  lua_pushnil(lua);
  lua_pushstring(lua, why);
  return 2;
}

void pushStat(lua_State* lua, const ZkStat& stat) {
  lua_createtable(lua, 0, 3);
  lua::setNumber(lua, "version", stat.version);
  lua::setNumber(lua, "czxid", stat.czxid);
  lua::setNumber(lua, "owner", sessionNumber(stat.owner));
}

void pushNotice(lua_State* lua, const Notice& notice) {
  constexpr std::array types{"deleted", "changed", "created", "children", "message"};
  lua_createtable(lua, 0, 3);
  if (notice.type != Notice::Type::WatchFired) return lua::setText(lua, "type", "lost");
  lua::setText(lua, "type", types[static_cast<std::size_t>(notice.cause)]);
  lua::setText(lua, notice.cause == WatchCause::Message ? "channel" : "path", notice.name);
  if (notice.cause == WatchCause::Message) lua::setText(lua, "message", notice.message);
}

/// Less the hash and the line by which Redis names an EVAL.
std::string serversError(Server server, std::string_view words) {
  return Error::tr("{} reported an error: {}", productName(server),
                   words.substr(0, words.rfind(" script: ")));
}

Task<> repeat(std::shared_ptr<Take> take, Duration period, int function) {
  for (;;) {
    if (!take->hasEnded()) co_await take->sleepUntil(take->calls.scheduler().now() + period, false);
    if (take->hasEnded()) co_return;
    take->life->interpreter.sandbox.refund(refundOfACall);
    Strand strand{take, Step::Renew};
    lua_State* lua = strand.thread();
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
    if (!co_await strand.run(0)) co_return;
    if (lua_isboolean(lua, 1) && lua_toboolean(lua, 1) == 0) co_return;
  }
}

}  // namespace

Strand::Strand(std::shared_ptr<Take> take, Step step)
    : take_(std::move(take)),
      calls_(take_->calls),
      interpreter_(take_->life->interpreter),
      thread_(interpreter_.takeThread()),
      step_(step) {}

Task<bool> Strand::run(int arguments) {
  while (!take_->hasEnded()) {
    interpreter_.lockKey = take_->key;
    interpreter_.clock = calls_.wallClock() / 1ms;
    const bool waits = interpreter_.resume(thread_, arguments);
    if (!interpreter_.deeds.empty()) doDeeds();
    if (!waits) co_return true;
    Wish wish = std::move(interpreter_.wish);
    if (wish.type == Wish::Type::Sleep) {
      co_await sleep(Sleep::UntilRetry, wish);
      arguments = 0;
    } else if (wish.type == Wish::Type::Wait) {
      arguments = co_await wait(std::move(wish));
    } else if (wish.type == Wish::Type::Session) {
      arguments = co_await session();
    } else {
      try {
        const Reply reply = co_await calls_.call(callFor(wish));
        arguments = pushResults(wish, reply);
      } catch (const ErrorReply& error) {
        interpreter_.script.fail(wish.line, serversError(interpreter_.server, error.words()));
      }
    }
  }
  co_return false;
}

void Strand::doDeeds() {
  for (const Deed& deed : interpreter_.deeds) {
    if (deed.type == Deed::Type::Print) {
      calls_.record().note({.kind = Kind::Printed}, {}, {.content = withoutControls(deed.text)});
    } else if (deed.type == Deed::Type::Lost) {
      take_->onLost();
    } else {
      take_->references.push_back(deed.function);
      if (take_->references.size() > 1 + mostRepetitions)
        interpreter_.script.fail(
            deed.line, Error::tr("a take may call every at most {} times.", mostRepetitions));
      calls_.scheduler().spawn(repeat(take_, deed.period, deed.function));
    }
  }
  interpreter_.deeds.clear();
}

Call Strand::callFor(Wish& wish) {
  Call call{.command = wish.command,
            .server = interpreter_.server,
            .step = step_,
            .purpose = purposeOf(wish.command),
            .where = {wish.line},
            .isAside = isAside()};
  if (blocks(call.purpose)) {
    call.cycle = pause();
  } else {
    countCall(wish.line);
  }
  if (const auto* request = std::get_if<ZkRequest>(&wish.command)) {
    if (request->watches) take_->names.emplace(request->path);
    return call;
  }
  const auto& command = std::get<RedisCommand>(wish.command);
  if (isAside()) call.use = Link::Use::Renewal;
  if (wish.type == Wish::Type::Subscribe) {
    call.use = Link::Use::Channel;
    call.step = Step::Subscribe;
    take_->names.emplace(command.words().back());
  } else if (command.verb() == RedisVerb::Eval) {
    try {
      call.command = interpreter_.evalGuard.guarded(command, take_->key, take_->life->keyList);
    } catch (const InputError& error) {
      interpreter_.script.fail(wish.line, error.what());
    }
    call.asWritten = &wish.command;
  }
  return call;
}

// By time, so that it means the same on a fast server and a slow one.
void Strand::countCall(std::int32_t line) {
  constexpr std::int64_t manyCalls = 200;
  constexpr Duration longestSpin = 3s;
  const Time now = calls_.scheduler().now();
  if (++callsInARow_ == manyCalls) firstCallAt_ = now;
  if (callsInARow_ > 2 * manyCalls && now - firstCallAt_ > longestSpin)
    interpreter_.script.fail(
        line,
        Error::tr("the script has made calls for {} with no sleep or wait. Is this loop endless?",
                  toText(longestSpin)));
}

int Strand::pushResults(const Wish& wish, const Reply& reply) {
  interpreter_.sandbox.refund(refundOfACall);
  if (reply.status == Status::SessionExpired) {
    calls_.renewSession(Server::ZooKeeper, Link::Use::Lock);
    calls_.session = 0;
    return pushFailure(thread_, "session-expired");
  }
  if (!reply.answered()) return pushFailure(thread_, "connection-lost");
  if (const auto* request = std::get_if<ZkRequest>(&wish.command))
    return pushZnode(*request, reply, wish.line);
  if (wish.type == Wish::Type::Subscribe) return lua_pushboolean(thread_, 1), 1;
  const auto& answer = reply.as<RedisAnswer>();
  // One command of a transaction can fail by itself.
  const auto error = std::ranges::find(answer.items, RedisAnswer::Type::Error, &RedisAnswer::type);
  if (error != answer.items.end())
    interpreter_.script.fail(wish.line, serversError(Server::Redis, error->text));
  interpreter_.sandbox.refund(refundOfAnItem * std::ssize(answer.items));
  lua::pushAnswer(thread_, answer, lua::StatusAs::Text);
  return 1;
}

int Strand::pushZnode(const ZkRequest& request, const Reply& reply, std::int32_t line) {
  const auto& answer = reply.as<ZkAnswer>();
  if (reply.status == Status::Missing)
    return request.verb == ZkVerb::Exists ? (lua_pushboolean(thread_, 0), 1)
                                          : pushFailure(thread_, "no-node");
  if (!reply) {
    for (const auto& [refusal, name] : {std::pair{"NodeExists", "node-exists"},
                                        {"NotEmpty", "not-empty"},
                                        {"BadVersion", "bad-version"}}) {
      if (answer.text == refusal) return pushFailure(thread_, name);
    }
    interpreter_.script.fail(line, serversError(Server::ZooKeeper, answer.text));
  }
  switch (request.verb) {
    case ZkVerb::Create: return lua::pushText(thread_, answer.text), 1;
    case ZkVerb::Get: return lua::pushText(thread_, answer.text), pushStat(thread_, answer.stat), 2;
    case ZkVerb::Exists: return pushStat(thread_, answer.stat), 1;
    case ZkVerb::Children: break;
    default: return lua_pushboolean(thread_, 1), 1;
  }
  // A real server's order may happen to be the right one, and must not be relied on.
  std::vector<std::string_view> names;
  answer.forEachChild([&](std::string_view name) { names.push_back(name); });
  // The same moves must give the same lists on every server.
  if (calls_.followsMoves()) std::ranges::sort(names);
  for (std::size_t i = 0; i < names.size(); ++i)
    std::swap(names[i], names[interpreter_.sandbox.random() % (i + 1)]);
  interpreter_.sandbox.refund(refundOfAnItem * std::ssize(names));
  lua_createtable(thread_, static_cast<int>(names.size()), 0);
  int index = 0;
  for (const std::string_view name : names) {
    lua::pushText(thread_, name);
    lua_rawseti(thread_, -2, ++index);
  }
  return 1;
}

Task<int> Strand::session() {
  while (calls_.session == 0)
    co_await calls_.links().open(Server::ZooKeeper, Link::Use::Lock).retryUntilAnswered(Ping{});
  lua_pushnumber(thread_, static_cast<lua_Number>(sessionNumber(calls_.session)));
  co_return 1;
}

Task<int> Strand::wait(Wish wish) {
  const bool hasFaults = !isAside() && calls_.gate().hasFaults();
  if (hasFaults) co_await calls_.gate().pass(Step::Wait, &Fault::before, {wish.line});
  const bool isEndless = wish.time == Duration::max();
  if (take_->inbox.empty() && wish.time > 0s)
    co_await sleep(isEndless ? Sleep::UntilNotified : Sleep::UntilDue, wish);
  // A function of `every` may have taken the notification.
  while (isEndless && take_->inbox.empty() && !take_->hasEnded())
    co_await sleep(Sleep::UntilNotified, wish);
  if (hasFaults) co_await calls_.gate().pass(Step::Wait, &Fault::after, {wish.line});
  if (take_->inbox.empty()) {
    lua_pushnil(thread_);
    co_return 1;
  }
  pushNotice(thread_, take_->inbox.front());
  take_->inbox.erase(take_->inbox.begin());
  co_return 1;
}

Scheduler::Park Strand::sleep(Sleep kind, const Wish& wish) {
  if (wish.time == 0s && callsInARow_ == 0) return {};
  const bool isEndless = wish.time == Duration::max();
  const std::int32_t cycle = pause();
  if (!isAside()) {
    Event slept{.value = isEndless ? 0 : toMilliseconds(wish.time),
                .version = cycle,
                .kind = Kind::Slept,
                .step = Step::Wait};
    calls_.record().note(slept.with(kind), {wish.line});
  }
  const bool isAPoll = kind == Sleep::UntilRetry && calls_.beginsAPollsPause(wish.time);
  if (wish.time == 0s) return {};
  interpreter_.sandbox.refund(refundOfACall);
  if (isAPoll) return calls_.scheduler().lag(wish.time);
  return take_->sleepUntil(isEndless ? Time::max() : calls_.scheduler().now() + wish.time,
                           kind != Sleep::UntilRetry);
}

// A script that reads a clock may do otherwise next time from the same position.
std::int32_t Strand::pause() {
  callsInARow_ = 0;
  if (isAside()) return 0;
  const bool hasReadClock = std::exchange(interpreter_.hasReadClock, false);
  if (hasReadClock || pausesSince_ == longestCycle) position_.reset();
  if (position_) return ++pausesSince_, position_ == lua::positionOf(thread_) ? pausesSince_ : 0;
  pausesSince_ = 0;
  if (std::exchange(calls_.isPositionWanted, false) && !take_->life->readsServersClock)
    position_ = lua::positionOf(thread_);
  return 0;
}

}  // namespace locklab::script
