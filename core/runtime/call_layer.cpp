#include "core/runtime/call_layer.h"

#include <algorithm>

#include "core/runtime/facts.h"

namespace locklab {
namespace {

constexpr Duration reconnectTime = 20ms;

}  // namespace

CallLayer::CallLayer(WorkerId id, const RunHeader& run, WorkerHost& host, Scheduler& scheduler,
                     WorkerMemory& memory)
    : id_(id),
      host_(host),
      scheduler_(scheduler),
      ownLatency_(run.scenario.workloadOf(id).latency),
      gate_(id, run.scenario, host, scheduler, memory),
      links_(id, run, host, scheduler,
             [this](const Event& notice) { scheduler_.spawn(relay(notice)); }) {}

Task<Reply> CallLayer::call(Step step, Call call, Where where) {
  return gate_.hasFaults() ? callAtStep(call, {step, where}) : send(call, {step, where});
}

Task<Reply> CallLayer::callAside(Step step, Call call, Where where) {
  return callAtStep(call, {step, where, true});
}

Task<Reply> CallLayer::callAtStep(Call call, Sending how) {
  const bool alsoReads = call.op == Op::SqlSelectForUpdate;
  co_await gate_.pass(how.step, &Fault::before, how.where);
  if (alsoReads) co_await gate_.pass(Step::Read, &Fault::before, how.where);
  Reply reply = co_await send(call, how);
  co_await gate_.pass(how.step, &Fault::after, how.where);
  if (alsoReads) co_await gate_.pass(Step::Read, &Fault::after, how.where);
  co_return reply;
}

Task<std::vector<Reply>> CallLayer::callAll(Step step, std::vector<Call> calls, Duration timeout,
                                            Where where) {
  co_await gate_.pass(step, &Fault::before, where);
  std::vector<Reply> replies(calls.size());
  std::size_t left = calls.size();
  Latch done{scheduler_};
  for (std::size_t i = 0; i < calls.size(); ++i) {
    scheduler_.spawn(
        collect(calls[i], {step, where, false, host_.now() + timeout}, replies[i], left, done));
  }
  co_await done.wait();
  co_await gate_.pass(step, &Fault::after, where);
  co_return replies;
}

Task<> CallLayer::collect(Call call, Sending how, Reply& reply, std::size_t& left, Latch& done) {
  reply = co_await send(call, how);
  if (--left == 0) done.open();
}

// One coroutine, since a frame for each stage would be a quarter of the simulator's work.
Task<Reply> CallLayer::send(Call call, Sending how) {
  const Event called = recordCall(call, how);
  Connection& connection = links_.of(call);
  const bool crosses = !isLocal(call.op);
  const std::optional<FaultKind> loss = crosses ? takeLoss(call, how.step) : std::nullopt;
  if (crosses && latency() > 0s) co_await scheduler_.sleep(latency());

  Reply reply{Status::ConnectionLost};
  if (loss != FaultKind::LoseRequest) {
    const Scheduler::Park answered = connection.send(call, how.deadline);
    co_await answered;
    connection.receive(answered.ticket, reply);
    recordFacts(call, reply);
  }

  if (loss) {
    drop(connection);
    co_await scheduler_.sleep(reconnectTime);
    reply = {Status::ConnectionLost};
  } else if (how.deadline != Time::max() && latency() > 0s &&
             host_.now() + latency() > how.deadline) {
    co_await scheduler_.sleepUntil(how.deadline);
    reply = {Status::TimedOut};
  } else if (crosses) {
    co_await travelIn();
  }
  recordAnswer(called, reply, how.where);
  // To a recipe, a busy Redis is only a slow one.
  if (reply.status == Status::Busy && how.deadline == Time::max())
    co_return co_await send(call, how);
  co_return reply;
}

Event CallLayer::recordCall(const Call& call, const Sending& how) {
  Event called{.value = call.value, .kind = Kind::Called, .op = call.op, .step = how.step};
  record(called.about(call.name).with(how.aside), how.where);
  if (blocks(call.op)) recordBlocking(call, how);
  return called;
}

void CallLayer::recordFacts(const Call& call, const Reply& reply) {
  forEachFact(call, reply, [this](const Event& fact) {
    if (fact.kind == Kind::WatchSet) watched_ = fact.name();
    record(fact);
  });
}

void CallLayer::recordAnswer(const Event& called, const Reply& reply, Where where) {
  // Any notification before this reply belongs to an earlier watch.
  if (called.op == Op::ZkWatch && reply.ok()) notified_.shut();
  if (reply.from.worker != WorkerId::None)
    record(Event{.kind = Kind::WatchFired, .op = called.op}.about({Object::Lock, reply.from}));
  record(answerTo(called, reply), where);
}

void CallLayer::recordBlocking(const Call& call, const Sending& how) {
  const Sleep sleep = isLocal(call.op) ? Sleep::UntilNotified
                      : call.value > 0 ? Sleep::UntilDue
                                       : Sleep::UntilAnswered;
  record(Event{.value = call.value, .kind = Kind::Slept, .step = how.step}
             .about({Object::Lock})
             .with(sleep),
         how.where);
}

std::optional<FaultKind> CallLayer::takeLoss(const Call& call, Step step) {
  const auto loss = std::ranges::find_if(losses_, [&](const auto& armed) {
    return armed.first == step || (armed.first == Step::Read && call.op == Op::SqlSelectForUpdate);
  });
  if (loss == losses_.end()) return {};
  const FaultKind what = loss->second;
  losses_.erase(loss);
  return what;
}

void CallLayer::drop(Connection& connection) {
  // Only the lock's connection can take a lock with it.
  const Link& link = connection.link();
  const ServerSet servers =
      link.use == Link::Use::Lock ? ServerSet::None | link.server : ServerSet::None;
  record({.value = static_cast<std::int32_t>(servers), .kind = Kind::Disconnected});
  connection.drop();
}

void CallLayer::disconnect() {
  record({.value = static_cast<std::int32_t>(ServerSet::All), .kind = Kind::Disconnected});
  links_.dropAll();
}

Duration CallLayer::latency() const {
  return std::max(ownLatency_ + condition_.extraLatency, Duration{});
}

// Nothing overtakes what left the server before it, even when the latency has just fallen.
Scheduler::Park CallLayer::travelIn() {
  if (latency() == 0s && lastArrival_ == Time{}) return {};
  const Time now = host_.now();
  if (latency() == 0s && lastArrival_ < now) return {};
  lastArrival_ = std::max(lastArrival_, now + latency());
  return scheduler_.sleepUntil(lastArrival_);
}

Task<> CallLayer::sleepUntilRetry(Duration duration, Where where) {
  if (gate_.hasFaults()) co_await gate_.pass(Step::Wait, &Fault::before, where);
  Event slept{.value = toMilliseconds(duration), .kind = Kind::Slept, .step = Step::Wait};
  record(slept.about({Object::Lock}).with(Sleep::UntilRetry), where);
  if (duration > 0s) co_await scheduler_.sleep(duration);
  if (gate_.hasFaults()) co_await gate_.pass(Step::Wait, &Fault::after, where);
}

Task<std::optional<Event>> CallLayer::sleepUntilNotified(std::optional<Duration> longest,
                                                         Where where) {
  co_await gate_.pass(Step::Wait, &Fault::before, where);
  if (!notified_.isOpen()) {
    Event slept{
        .value = toMilliseconds(longest.value_or(0s)), .kind = Kind::Slept, .step = Step::Wait};
    record(slept.about(watched_).with(longest ? Sleep::UntilDue : Sleep::UntilNotified), where);
    co_await notified_.wait(longest ? host_.now() + *longest : Time::max());
  }
  co_await gate_.pass(Step::Wait, &Fault::after, where);
  co_return notified_.isOpen() ? std::optional{notification_} : std::nullopt;
}

Task<> CallLayer::work(Duration duration, Where where) {
  if (duration == 0s) co_return;
  record({.value = toMilliseconds(duration), .kind = Kind::WorkBegan}, where);
  co_await scheduler_.sleep(duration);
}

Task<> CallLayer::relay(Event notice) {
  // A ZooKeeper notification carries only a path, which does not say whose lock it was.
  if (notice.object == Object::Lock && notice.op == Op::None) notice.id = watched_.id;
  if (notice.kind == Kind::SessionOpened) links_.setSessionTimeout(1ms * notice.value);
  const bool wakes = notice.kind == Kind::WatchFired || notice.kind == Kind::SessionLost;
  if (wakes) co_await travelIn();
  record(notice);
  if (!wakes) co_return;

  if (!notified_.isOpen()) notification_ = notice;
  sessionLost_ = sessionLost_ || notice.kind == Kind::SessionLost;
  notified_.open();
  if (listener_ != nullptr && notice.kind == Kind::WatchFired)
    co_await listener_(*this, notice.as<WatchCause>());
}

Task<> CallLayer::probe(std::int32_t round) {
  const bool answered = co_await links_.roundTrip();
  co_await travelIn();
  if (answered) record({.value = round, .kind = Kind::Probed});
}

void CallLayer::setCondition(const Condition& condition) {
  const Condition before = std::exchange(condition_, condition);
  const auto clamped = [](std::int64_t count) {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(count, -INT32_MAX, INT32_MAX));
  };
  if (condition.extraLatency != before.extraLatency)
    record({.value = clamped(latency() / 1us), .kind = Kind::Delayed});
  if (condition.clockOffset != before.clockOffset)
    record({.value = clamped(condition.clockOffset / 1ms), .kind = Kind::ClockJumped});
  // A partition that ends under another changes nothing, but its end is still news.
  if (condition.cutFrom == ServerSet::None && before.cutFrom == ServerSet::None) return;
  record({.value = static_cast<std::int32_t>(condition.cutFrom), .kind = Kind::CutOff});
  links_.cutFrom(condition.cutFrom);
}

void CallLayer::record(Event event, Where where) {
  event.worker = id_;
  event.line = static_cast<std::uint16_t>(where.line());
  host_.record(event);
}

}  // namespace locklab
