#include "core/runtime/call_layer.h"

#include <algorithm>

namespace locklab {
namespace {

Event answerTo(Event called, const Reply& reply) {
  called.kind = Kind::Answered;
  called.with(reply.status);
  if (!reply.ok()) return called;

  called.about(reply.name);
  if (called.op == Op::ZkList) {
    called.value = static_cast<std::int32_t>(reply.children.size());
    const auto first = std::ranges::min_element(reply.children, {}, &Name::sequence);
    if (first != reply.children.end()) called.sequence = first->sequence;
  } else if (called.step == Step::Read) {
    called.value = reply.value;
  }
  return called;
}

}  // namespace

CallLayer::CallLayer(WorkerId id, const RunHeader& run, WorkerHost& host, Scheduler& scheduler,
                     WorkerMemory& memory)
    : id_(id),
      scenario_(run.scenario),
      host_(host),
      scheduler_(scheduler),
      memory_(memory),
      latency_(scenario_.workloadOf(id).latency),
      stock_(host, scheduler, scenario_.store) {
  if (run.lock.server) {
    lock_.emplace(host, scheduler, *run.lock.server, id,
                  [this](const Event& notice) { scheduler_.spawn(relay(notice)); });
  }
  for (std::int32_t i = 0; i < std::ssize(scenario_.faults); ++i) {
    if (scenario_.faults[i].worker == id && !scenario_.faults[i].at) stepFaults_.push_back(i);
  }
}

Task<> CallLayer::connect() {
  co_await stock_.insist({});
  if (lock_) co_await lock_->insist({});
}

Task<Reply> CallLayer::call(Step step, Call call, Where where) {
  if (!stepFaults_.empty()) co_await stopForFaults(step, &Fault::before, where);
  Event called{.value = call.value, .kind = Kind::Called, .op = call.op, .step = step};
  record(called.about(call.name), where);

  if (latency_ > 0s) co_await scheduler_.sleep(latency_);
  Reply reply = co_await connectionFor(call.name.object).exchange(call);
  if (reply.ok()) recordFacts(call, reply);
  if (latency_ > 0s) co_await scheduler_.sleep(latency_);

  // Any notification before this reply belongs to an earlier watch.
  if (call.op == Op::ZkWatch && reply.ok()) notified_.shut();
  record(answerTo(called, reply), where);
  if (!stepFaults_.empty()) co_await stopForFaults(step, &Fault::after, where);
  co_return reply;
}

void CallLayer::recordFacts(const Call& call, const Reply& reply) {
  const auto fact = [&](Kind kind, std::int32_t value = 0) {
    return Event{.value = value, .kind = kind, .op = call.op}.about(reply.name);
  };
  switch (call.op) {
    case Op::RedisSetIfAbsent:
      record(fact(Kind::EntryCreated, call.value).with(call.value > 0 ? Lease::Ttl : Lease::None));
      break;
    case Op::ZkCreate:
      record(fact(Kind::EntryCreated).with(call.value != 0 ? Lease::Session : Lease::None));
      break;
    case Op::RedisScript:
      if (reply.removed) record(fact(Kind::EntryRemoved));
      break;
    case Op::RedisDelete:
    case Op::ZkDelete: record(fact(Kind::EntryRemoved)); break;
    case Op::ZkWatch:
      watched_ = reply.name;
      record(fact(Kind::WatchSet));
      break;
    case Op::RedisSet:
    case Op::ZkSet: record(fact(Kind::StockWritten, call.value)); break;
    default: break;
  }
}

Task<> CallLayer::stopForFaults(Step step, std::optional<Step> Fault::* moment, Where where) {
  auto& counts = moment == &Fault::before ? memory_.stepsBegun : memory_.stepsDone;
  const std::int64_t pass = ++counts[static_cast<std::size_t>(step)];
  for (const std::int32_t index : stepFaults_) {
    const Fault& fault = scenario_.faults[index];
    if (fault.*moment != step || fault.nth.value_or(1) != pass) continue;
    faultFired_.shut();
    record({.value = index, .kind = Kind::StepReached, .step = step}, where);
    co_await faultFired_.wait();
  }
}

Task<> CallLayer::sleepUntilRetry(Where where) {
  co_await stopForFaults(Step::Wait, &Fault::before, where);
  Event slept{.value = toMilliseconds(scenario_.retry), .kind = Kind::Slept, .step = Step::Wait};
  record(slept.about({Object::Lock}).with(Sleep::UntilRetry), where);
  if (scenario_.retry > 0s) co_await scheduler_.sleep(scenario_.retry);
  co_await stopForFaults(Step::Wait, &Fault::after, where);
}

Task<> CallLayer::sleepUntilNotified(Where where) {
  co_await stopForFaults(Step::Wait, &Fault::before, where);
  if (!notified_.isOpen()) {
    Event slept{.kind = Kind::Slept, .step = Step::Wait};
    record(slept.about(watched_).with(Sleep::UntilNotified), where);
    co_await notified_.wait();
  }
  co_await stopForFaults(Step::Wait, &Fault::after, where);
}

Task<> CallLayer::work(Duration duration, Where where) {
  if (duration == 0s) co_return;
  record({.value = toMilliseconds(duration), .kind = Kind::WorkBegan}, where);
  co_await scheduler_.sleep(duration);
}

Task<> CallLayer::relay(Event notice) {
  if (notice.kind == Kind::WatchFired) {
    // A notification carries only a path, which does not say whose lock it was.
    if (notice.object == Object::Lock) notice.id = watched_.id;
    if (latency_ > 0s) co_await scheduler_.sleep(latency_);
  }
  if (notice.kind == Kind::SessionLost && latency_ > 0s) co_await scheduler_.sleep(latency_);
  record(notice);
  if (notice.kind == Kind::WatchFired || notice.kind == Kind::SessionLost) notified_.open();
}

Task<> CallLayer::probe(std::int32_t round) {
  const Reply reply = co_await lock_->exchange({});
  if (latency_ > 0s) co_await scheduler_.sleep(latency_);
  if (reply.answered()) record({.value = round, .kind = Kind::Probed});
}

void CallLayer::record(Event event, Where where) {
  event.worker = id_;
  event.line = static_cast<std::uint16_t>(where.line());
  host_.record(event);
}

void CallLayer::freeze(bool frozen) {
  stock_.port().freeze(frozen);
  if (lock_) lock_->port().freeze(frozen);
}

void CallLayer::close() {
  stock_.port().close();
  if (lock_) lock_->port().close();
}

}  // namespace locklab
