#pragma once

#include "core/runtime/call_layer.h"

namespace locklab {

/// The Redis commands that recipes use, all on the lock's key.
class Redis {
 public:
  explicit Redis(CallLayer& calls) : calls_(calls) {}

  /// SET NX, with PX if there is a TTL.
  Task<Reply> setIfAbsent(Step step, RequestId id, std::optional<Duration> ttl,
                          Where where = Where::current()) {
    return calls_.call(
        step, {Op::RedisSetIfAbsent, {Object::Lock, id}, toMilliseconds(ttl.value_or(0s))}, where);
  }
  Task<Reply> get(Step step, Where where = Where::current()) {
    return calls_.call(step, {Op::RedisGet, {Object::Lock}}, where);
  }
  Task<Reply> eval(Step step, const Script& script, RequestId id, Where where = Where::current()) {
    return calls_.call(step, {Op::RedisScript, {Object::Lock, id}, 0, &script}, where);
  }

 private:
  CallLayer& calls_;
};

/// The ZooKeeper calls that recipes use. As with the real client, once the session has expired
/// each call fails until `renewSession`, so nothing is ever sent in a session it was not meant for.
class ZooKeeper {
 public:
  explicit ZooKeeper(CallLayer& calls) : calls_(calls) {}

  /// The node holds the request id. A place in the queue is sequential.
  Task<Reply> create(Step step, Name node, bool ephemeral, Where where = Where::current()) {
    return calls_.call(step, {Op::ZkCreate, node, ephemeral ? 1 : 0}, where);
  }
  Task<Reply> get(Step step, Name node, Where where = Where::current()) {
    return calls_.call(step, {Op::ZkGet, node}, where);
  }
  Task<Reply> remove(Step step, Name node, Where where = Where::current()) {
    return calls_.call(step, {Op::ZkDelete, node}, where);
  }
  Task<Reply> list(Where where = Where::current()) {
    return calls_.call(Step::List, {Op::ZkList, {Object::Queue}}, where);
  }
  /// Reads the node and watches it. If it is missing, no watch is left behind.
  Task<Reply> watch(Name node, Where where = Where::current()) {
    return calls_.call(Step::Watch, {Op::ZkWatch, node}, where);
  }
  /// Sleeps until the watch fires or the session is lost.
  Task<> changed(Where where = Where::current()) { return calls_.sleepUntilNotified(where); }
  /// Does nothing while the session lives.
  void renewSession() { calls_.renewSession(Object::Lock); }

 private:
  CallLayer& calls_;
};

}  // namespace locklab
