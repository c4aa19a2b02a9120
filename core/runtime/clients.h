#pragma once

#include "core/runtime/call_layer.h"

/// What recipes can ask of each server. Every call is on the run's one lock unless it says
/// otherwise.
namespace locklab {

using Ttl = std::optional<Duration>;

constexpr std::int32_t millisecondsOf(Ttl ttl) {
  return toMilliseconds(ttl.value_or(0s));
}

class Redis {
 public:
  explicit Redis(CallLayer& calls) : calls_(calls) {}

  /// SET NX, with PX if there is a TTL.
  static Call setting(RequestId id, Ttl ttl, std::int32_t node = 0) {
    return {Op::RedisSetIfAbsent, {Object::Lock, id, node}, millisecondsOf(ttl)};
  }
  static Call running(const Script& script, RequestId id, Ttl ttl = {}, std::int32_t node = 0) {
    return {.op = Op::RedisScript,
            .name = {Object::Lock, id, node},
            .value = millisecondsOf(ttl),
            .script = &script};
  }

  Task<Reply> setIfAbsent(RequestId id, Ttl ttl = {}, Where where = Where::current()) {
    return calls_.call(Step::Acquire, setting(id, ttl), where);
  }
  Task<Reply> get(Where where = Where::current()) {
    return calls_.call(Step::Acquire, {Op::RedisGet, {Object::Lock}}, where);
  }
  Task<Reply> expire(RequestId id, Duration ttl, Where where = Where::current()) {
    return calls_.call(Step::SetTtl, {Op::RedisExpire, {Object::Lock, id}, toMilliseconds(ttl)},
                       where);
  }
  /// DEL, whoever's the key is.
  Task<Reply> remove(RequestId id, Where where = Where::current()) {
    return calls_.call(Step::Release, {Op::RedisDelete, {Object::Lock, id}}, where);
  }
  /// The reply is Ok if the script left the lock with `id`, or took it from `id`.
  Task<Reply> eval(Step step, const Script& script, RequestId id, Ttl ttl = {},
                   Where where = Where::current()) {
    return calls_.call(step, running(script, id, ttl), where);
  }
  /// SETNX or GETSET of a value that holds a deadline on the worker's own clock.
  Task<Reply> setDeadline(Op op, RequestId id, Ttl ttl, Where where = Where::current()) {
    const std::int64_t deadline = ttl ? clock() + millisecondsOf(ttl) : 0;
    return calls_.call(
        Step::Acquire,
        {.op = op, .name = {Object::Lock, id}, .value = millisecondsOf(ttl), .deadline = deadline},
        where);
  }
  /// The worker's own clock, in ms, from an origin so long ago that no jump takes it below 0.
  std::int64_t clock() const { return 1'000'000'000'000 + calls_.wallClock() / 1ms; }

  Task<Reply> subscribe(Where where = Where::current()) {
    return calls_.call(Step::Subscribe, {Op::RedisSubscribe, {Object::Lock}}, where);
  }
  Task<Reply> unsubscribe(Where where = Where::current()) {
    return calls_.call(Step::Subscribe, {Op::RedisUnsubscribe, {Object::Lock}}, where);
  }
  void forgetMessages() { calls_.forgetNotifications(); }
  /// Sleeps until a message, or at most `longest`. False if the subscription was lost.
  Task<bool> message(Ttl longest, Where where = Where::current()) {
    if (calls_.takeSessionLoss()) co_return false;
    co_await calls_.sleepUntilNotified(longest, where);
    co_return !calls_.takeSessionLoss();
  }
  /// BLPOP on the worker's own list, whose items are "request id, token, releaser's id, TTL".
  Task<Reply> awaitTurn(RequestId id, Ttl longest, Where where = Where::current()) {
    return calls_.call(Step::Wait,
                       {Op::RedisBlockingPop, {Object::Lock, id}, millisecondsOf(longest)}, where);
  }

 private:
  CallLayer& calls_;
};

/// As with the real client, once the session has expired each call fails until `renewSession`, so
/// nothing is ever sent in a session it was not meant for.
class ZooKeeper {
 public:
  explicit ZooKeeper(CallLayer& calls) : calls_(calls) {}

  /// The node holds the request id. A place in the queue is sequential.
  Task<Reply> create(Name node, bool ephemeral, Where where = Where::current()) {
    return calls_.call(Step::Acquire, {Op::ZkCreate, node, ephemeral ? 1 : 0}, where);
  }
  Task<Reply> get(Step step, Name node, Where where = Where::current()) {
    return calls_.call(step, {Op::ZkGet, node}, where);
  }
  Task<Reply> remove(Name node, Where where = Where::current()) {
    return calls_.call(Step::Release, {Op::ZkDelete, node}, where);
  }
  /// One multi: sets the node's data, then deletes it.
  Task<Reply> markAndRemove(Name node, Where where = Where::current()) {
    return calls_.call(Step::Release, {Op::ZkHandOver, node}, where);
  }
  Task<Reply> list(Where where = Where::current()) {
    return calls_.call(Step::List, {Op::ZkList, {Object::Queue}}, where);
  }
  /// Reads the node and watches it. If it is missing, no watch is left behind.
  Task<Reply> watch(Name node, Where where = Where::current()) {
    return calls_.call(Step::Watch, {Op::ZkWatch, node}, where);
  }
  /// Watches the node, whether it is there or not.
  Task<Reply> watchExists(Name node, Where where = Where::current()) {
    return calls_.call(Step::Watch, {Op::ZkWatchExists, node}, where);
  }
  /// Sleeps until the watch fires or the session is lost. True if the node's data was set.
  Task<bool> changed(Where where = Where::current()) {
    const Event notice = *co_await calls_.sleepUntilNotified({}, where);
    co_return notice.kind == Kind::WatchFired&& notice.as<WatchCause>() == WatchCause::Changed;
  }
  /// Does nothing while the session lives.
  void renewSession() { calls_.renewSession({Op::ZkGet, {Object::Lock}}); }

 private:
  CallLayer& calls_;
};

/// A fixed set of statements, named by their Op. Once the connection has dropped, each fails
/// until `reconnect`, so none runs outside the transaction or lock that it was meant for.
class MySql {
 public:
  MySql(CallLayer& calls, RequestId id) : calls_(calls), id_(id) {}

  /// `value` is a stock, or a row's TTL in ms.
  Task<Reply> run(Step step, Op statement, std::int32_t value = 0, Where where = Where::current()) {
    return calls_.call(step, {statement, {Object::Lock, id_}, value}, where);
  }
  /// Does nothing while the connection lives.
  void reconnect() { calls_.renewSession({Op::SqlSelect, {Object::Lock}}); }

 private:
  CallLayer& calls_;
  RequestId id_;
};

/// The one mutex and the one latch that the workers of a process share.
class Process {
 public:
  explicit Process(CallLayer& calls) : calls_(calls) {}

  Task<Reply> lockMutex(Where where = Where::current()) {
    return calls_.call(Step::Acquire, {Op::MutexLock}, where);
  }
  Task<Reply> unlockMutex(Where where = Where::current()) {
    return calls_.call(Step::Release, {Op::MutexUnlock}, where);
  }
  /// Puts a new latch in place of the last, and sleeps until that one is opened.
  Task<Reply> awaitNewLatch(Where where = Where::current()) {
    return calls_.call(Step::Wait, {Op::LatchAwait}, where);
  }
  Task<Reply> openLatch() { return calls_.links().of({Op::LatchOpen}).exchange({Op::LatchOpen}); }

 private:
  CallLayer& calls_;
};

}  // namespace locklab
