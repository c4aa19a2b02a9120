#include <fmt/format.h>

#include "core/history/names.h"
#include "core/recording/version_1/old_event.h"

namespace locklab::recording::version1 {
namespace {

// In these, {0} is the name, {1} the request id and {2} the value.
std::string_view patternOf(const OldEvent& call) {
  const bool place = call.object == Object::Place;
  switch (call.op) {
    case Op::RedisSetIfAbsent: return call.value > 0 ? "SET {0} {1} NX PX {2}" : "SET {0} {1} NX";
    case Op::RedisGet: return "GET {0}";
    case Op::RedisSet: return "SET {0} {2}";
    case Op::RedisDelete: return "DEL {0}";
    case Op::RedisScript: return "EVAL {3} {0} {1}";
    case Op::RedisExpire: return "PEXPIRE {0} {2}";
    case Op::RedisGetSet: return "GETSET {0} {1}";
    case Op::RedisDecrement: return "EVAL decrement {0}";
    case Op::RedisSubscribe: return "SUBSCRIBE {0}";
    case Op::RedisUnsubscribe: return "UNSUBSCRIBE {0}";
    case Op::RedisBlockingPop: return "BLPOP turn";
    case Op::ZkCreate:
      if (call.value != 0) return place ? "create -e -s {1}-" : "create -e {0} {1}";
      return place ? "create -s {1}-" : "create {0} {1}";
    case Op::ZkGet: return "get {0}";
    case Op::ZkWatch: return "get -w {0}";
    case Op::ZkWatchExists: return "stat -w {0}";
    case Op::ZkList: return "ls {0}";
    case Op::ZkSet: return "set {0} {2}";
    case Op::ZkDelete: return "delete {0}";
    case Op::ZkHandOver: return "multi set, delete {0}";
    case Op::SqlSelect: return "SELECT {0}";
    case Op::SqlUpdate:
    case Op::SqlUpdateUncommitted: return "UPDATE stock = {2}";
    case Op::SqlUpdateIfUnchanged: return "UPDATE stock = {2} WHERE version";
    case Op::SqlSelectForUpdate: return "SELECT stock FOR UPDATE";
    case Op::SqlCommit:
    case Op::SqlCommitSale: return "COMMIT";
    case Op::SqlInsert: return "INSERT {0} {1}";
    case Op::SqlDeleteExpired: return "DELETE {0} WHERE expired";
    case Op::SqlDelete: return "DELETE {0} WHERE {1}";
    case Op::SqlSetTtl: return "UPDATE {0} SET expires WHERE {1}";
    case Op::SqlGetLock: return "GET_LOCK({0})";
    case Op::SqlReleaseLock: return "RELEASE_LOCK({0})";
    case Op::MutexLock: return "mutex.lock()";
    case Op::MutexUnlock: return "mutex.unlock()";
    case Op::LatchAwait: return "latch = new Latch; latch.await()";
    case Op::LatchOpen: return "latch.countDown()";
    default: return "ping";
  }
}

std::string successText(const OldEvent& answered) {
  if (readsStock(answered) || answered.op == Op::RedisDecrement)
    return std::to_string(answered.value);
  switch (answered.op) {
    case Op::RedisGet:
    case Op::ZkGet:
    case Op::ZkWatch:
    case Op::SqlSelect: return toText(answered.id);
    case Op::ZkCreate:
      return answered.object == Object::Place ? shortName(nameText(answered)) : "OK";
    case Op::ZkList: return fmt::format("numChildren = {}", answered.value);
    default: return "OK";
  }
}

}  // namespace

std::string nameText(const OldEvent& event) {
  if (event.object == Object::Place)
    return fmt::format("queue/{}-{:010}", toText(event.id), event.sequence);
  constexpr std::array names{"", "lock", "queue", "", "stock", "/", "/"};
  return names[static_cast<std::size_t>(event.object)];
}

std::string callText(const OldEvent& called, bool hasDeadlineInValue) {
  if (hasDeadlineInValue && called.op == Op::RedisSetIfAbsent)
    return fmt::format("SET lock …:{} NX", toText(called.id));
  if (hasDeadlineInValue && called.op == Op::RedisGetSet)
    return fmt::format("GETSET lock …:{}", toText(called.id));
  const auto step = static_cast<std::size_t>(called.step);
  return fmt::format(fmt::runtime(patternOf(called)), shortName(nameText(called)),
                     toText(called.id), called.value,
                     step < stepNames.size() ? stepNames[step] : "");
}

std::string answerText(const OldEvent& answered) {
  const Server server = productOf(answered.op);
  const auto status = answered.as<Status>();
  if (status == Status::Ok) return successText(answered);
  if (status == Status::SessionExpired)
    return server == Server::MySql ? "server has gone away" : "SessionExpired";
  if (status == Status::Failed) return "ERR";
  if (server == Server::ZooKeeper) return status == Status::Refused ? "NodeExists" : "NoNode";
  if (server == Server::MySql) return answered.op == Op::SqlInsert ? "Duplicate entry" : "0 rows";
  return answered.op == Op::RedisScript && answered.step == Step::Acquire ? "held" : "nil";
}

}  // namespace locklab::recording::version1
