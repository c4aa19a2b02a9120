#include "core/runtime/facts.h"

#include <algorithm>

namespace locklab {
namespace {

Lease leaseOf(const Call& call) {
  if (call.value <= 0) return Lease::None;
  return call.deadline ? Lease::Deadline : Lease::Ttl;
}

std::optional<Event> factOf(const Change& change, const Call& call) {
  Event fact{.value = change.ttl, .op = call.op};
  fact.about({Object::Lock, change.id, call.name.sequence})
      .with(change.ttl > 0 ? Lease::Ttl : Lease::None);
  switch (change.type) {
    case Change::Type::Created: fact.kind = Kind::EntryCreated; break;
    case Change::Type::Renewed: fact.kind = Kind::EntryRenewed; break;
    case Change::Type::Removed: fact.kind = Kind::EntryRemoved; break;
    case Change::Type::Queued:
      return Event{.kind = Kind::WatchSet, .op = call.op}.about({Object::Queue, change.id});
    case Change::Type::Held: return {};
  }
  return fact;
}

}  // namespace

void forEachFact(const Call& call, const Reply& reply,
                 const std::function<void(const Event&)>& tell) {
  const auto fact = [&](Kind kind, std::int32_t value = 0) {
    return Event{.value = value, .kind = kind, .op = call.op}.about(reply.name);
  };
  for (const Change& change : reply.enclosed().changes) {
    if (const auto told = factOf(change, call)) tell(*told);
  }
  if (call.op == Op::RedisGetSet && reply.answered()) {
    if (reply.ok()) tell(fact(Kind::EntryRemoved).with(Removal::TakenOver));
    tell(fact(Kind::EntryCreated, call.value).about(call.name).with(leaseOf(call)));
  }
  if (call.op == Op::ZkWatchExists && reply.answered()) tell(fact(Kind::WatchSet));
  if (!reply.ok()) return;

  switch (call.op) {
    case Op::RedisSetIfAbsent:
    case Op::SqlInsert: return tell(fact(Kind::EntryCreated, call.value).with(leaseOf(call)));
    case Op::ZkCreate:
      return tell(fact(Kind::EntryCreated).with(call.value != 0 ? Lease::Session : Lease::None));
    case Op::SqlSelectForUpdate:
    case Op::SqlGetLock: return tell(fact(Kind::EntryCreated).with(Lease::Connection));
    case Op::RedisBlockingPop:
      return tell(
          fact(Kind::EntryCreated, reply.value).with(reply.value > 0 ? Lease::Ttl : Lease::None));
    case Op::SqlSetTtl:
    case Op::RedisExpire: return tell(fact(Kind::EntryRenewed, call.value).with(leaseOf(call)));
    case Op::SqlCommitSale: tell(fact(Kind::StockWritten, call.value)); [[fallthrough]];
    case Op::SqlCommit:
    case Op::SqlDelete:
    case Op::SqlReleaseLock:
    case Op::RedisDelete:
    case Op::ZkHandOver:
    case Op::ZkDelete: return tell(fact(Kind::EntryRemoved));
    case Op::RedisSubscribe:
    case Op::ZkWatch: return tell(fact(Kind::WatchSet));
    case Op::RedisDecrement: return tell(fact(Kind::StockWritten, reply.value));
    case Op::RedisSet:
    case Op::SqlUpdate:
    case Op::SqlUpdateIfUnchanged:
    case Op::ZkSet: return tell(fact(Kind::StockWritten, call.value));
    default: break;
  }
}

Event answerTo(Event called, const Reply& reply) {
  called.kind = Kind::Answered;
  called.with(reply.status);
  if (!reply.ok()) return called;

  if (called.op != Op::RedisGetSet && called.op != Op::RedisScript) called.about(reply.name);
  if (called.op == Op::ZkList) {
    called.value = static_cast<std::int32_t>(reply.children().size());
    if (called.value > 0) called.sequence = reply.children().front().sequence;
  } else if (readsStock(called) || called.op == Op::RedisDecrement) {
    called.value = reply.value;
  }
  return called;
}

}  // namespace locklab
