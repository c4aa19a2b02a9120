#include "core/runtime/call_layer.h"

#include <algorithm>

namespace locklab {
namespace {

constexpr Duration reconnectTime = 20ms;
// A subscriber that has stopped reading goes on being sent messages.
constexpr std::size_t mostUnread = 2'000;

}  // namespace

CallLayer::CallLayer(WorkerId id, const RunHeader& run, WorkerHost& host, Scheduler& scheduler,
                     WorkerMemory& memory)
    : host_(host),
      record_(id, host),
      scheduler_(scheduler),
      ownLatency_(host.workloads[indexOf(id)].latency),
      worksUnderAPermit_(!run.scenario.usesStock()),
      gate_(id, run.scenario, host, scheduler, memory),
      links_(id, run, host, scheduler,
             [this](const Notice& notice) { scheduler_.spawn(relay(notice)); }) {}

Task<Reply> CallLayer::callAtStep(Call call) {
  if (followsMoves()) {
    record_.stood(call, std::exchange(hasPaused_, false));
    co_await gate_.stop();
  }
  const bool alsoReads = call.purpose == Purpose::LockStock;
  co_await gate_.pass(call.step, &Fault::before, call.where, &call.command);
  if (alsoReads) co_await gate_.pass(Step::Read, &Fault::before, call.where, &call.command);
  Reply reply = co_await send(call);
  co_await gate_.pass(call.step, &Fault::after, call.where, &call.command);
  if (alsoReads) co_await gate_.pass(Step::Read, &Fault::after, call.where, &call.command);
  co_return reply;
}

Task<std::vector<Reply>> CallLayer::callAll(Call call, Duration timeout) {
  co_await gate_.pass(call.step, &Fault::before, call.where, &call.command);
  std::vector<Reply> replies(redlockNodes);
  std::size_t left = replies.size();
  Latch done{scheduler_};
  call.deadline = host_.now() + timeout;
  for (std::int32_t node = 1; node <= redlockNodes; ++node) {
    call.server = redlockNode(node);
    scheduler_.spawn(collect(call, replies[node - 1], left, done));
  }
  co_await done.wait();
  co_await gate_.pass(call.step, &Fault::after, call.where, &call.command);
  co_return replies;
}

Task<> CallLayer::collect(Call call, Reply& reply, std::size_t& left, Latch& done) {
  reply = co_await send(std::move(call));
  if (--left == 0) done.open();
}

// One coroutine, since a frame for each stage would be a quarter of the simulator's work.
Task<Reply> CallLayer::send(Call call) {
  // A transaction that is open must still be ended.
  if (isJobOff_ && call.use == Link::Use::Stock && call.step != Step::Commit &&
      (call.server != Server::MySql || call.purpose != Purpose::Look))
    co_return Reply{Status::Refused};
  const Ticket ticket = scheduler_.newTicket();
  record_.called(call, ticket);
  Connection& connection = links_.open(call.server, call.use);
  const bool crosses = !isLocal(call.purpose);
  const std::optional<FaultKind> loss = crosses && !losses_.empty() ? takeLoss(call) : std::nullopt;
  if (crosses && latency() > 0s) co_await scheduler_.sleep(latency());

  Reply reply;
  if (loss != FaultKind::LoseRequest) {
    co_await connection.send(ticket, call.command, call.deadline, reply);
    connection.receive(ticket, reply);
    // A wait within the process leaves no doubt.
    if (!crosses && reply.status == Status::TimedOut) reply.status = Status::Refused;
    record_.applied(call, reply);
  }
  if (loss) {
    drop(connection);
    co_await scheduler_.lag(reconnectTime);
    reply = {Status::ConnectionLost};
  } else if (call.deadline != Time::max() && crosses && latency() > 0s &&
             host_.now() + latency() > call.deadline) {
    co_await scheduler_.sleepUntil(call.deadline);
    reply = {Status::TimedOut};
  } else if (crosses) {
    co_await travelIn();
  }
  if (call.step == Step::Watch && !call.isAside && reply) forgetEarlierWatch(call.command);
  record_.answered(call, ticket, reply);
  // To a recipe, a busy Redis is only a slow one.
  if (reply.status == Status::Busy && call.deadline == Time::max())
    co_return co_await send(std::move(call));
  co_return reply;
}

// What came before a watch was set is of an earlier watch on that node, or an earlier session.
void CallLayer::forgetEarlierWatch(const Command& watching) {
  std::erase_if(inbox_, [&](const Notice& notice) {
    return notice.type != Notice::Type::WatchFired ||
           notice.name == std::string_view{std::get<ZkRequest>(watching).path};
  });
}

std::optional<FaultKind> CallLayer::takeLoss(const Call& call) {
  if (!call.isAStep && call.purpose == Purpose::Look) return {};
  const auto loss = std::ranges::find_if(losses_, [&](const auto& armed) {
    return armed.first == call.step ||
           (armed.first == Step::Read && call.purpose == Purpose::LockStock);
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
  record_.note({.value = static_cast<std::int32_t>(servers), .kind = Kind::Disconnected});
  connection.drop();
}

void CallLayer::disconnect() {
  record_.note({.value = static_cast<std::int32_t>(ServerSet::All), .kind = Kind::Disconnected});
  links_.dropAll();
  if (driver) driver->disconnect();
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

Scheduler::Wait CallLayer::sleepUntilRetry(Duration duration, Where where) {
  if (gate_.hasFaults()) return {.task = sleepAtStep(duration, where)};
  return {.park = beginSleep(duration, where)};
}

Scheduler::Park CallLayer::beginSleep(Duration duration, Where where) {
  Event slept{.value = toMilliseconds(duration), .kind = Kind::Slept, .step = Step::Wait};
  record_.note(slept.with(Sleep::UntilRetry), where);
  if (beginsAPollsPause(duration)) return scheduler_.lag(duration);
  return duration > 0s ? scheduler_.sleep(duration) : Scheduler::Park{};
}

// Of two sleeps with no call between them the second is a timer, or a loop on the clock would spin.
bool CallLayer::beginsAPollsPause(Duration duration) {
  return followsMoves() && isAPollsPause(duration, host_.shortestTtl) &&
         !std::exchange(hasPaused_, true);
}

Task<> CallLayer::sleepAtStep(Duration duration, Where where) {
  co_await gate_.pass(Step::Wait, &Fault::before, where);
  co_await beginSleep(duration, where);
  co_await gate_.pass(Step::Wait, &Fault::after, where);
}

Task<std::optional<Notice>> CallLayer::sleepUntilNotified(Duration longest, Where where) {
  if (gate_.hasFaults()) co_await gate_.pass(Step::Wait, &Fault::before, where);
  if (inbox_.empty()) {
    notified_.shut();
    Event slept{.value = toMilliseconds(longest), .kind = Kind::Slept, .step = Step::Wait};
    record_.note(slept.with(longest > 0s ? Sleep::UntilDue : Sleep::UntilNotified), where);
    co_await notified_.wait(longest > 0s ? scheduler_.now() + longest : Time::max());
  }
  if (gate_.hasFaults()) co_await gate_.pass(Step::Wait, &Fault::after, where);
  if (inbox_.empty()) co_return std::nullopt;
  Notice next = std::move(inbox_.front());
  inbox_.erase(inbox_.begin());
  co_return next;
}

Scheduler::Park CallLayer::work(Duration duration, Where where) {
  // A hold lasts until a move of its own. With a stock, its calls are such moves.
  if (followsMoves()) {
    if (!worksUnderAPermit_) return {};
    record_.note({.kind = Kind::Stood, .step = Step::Read}, where);
    return gate_.stop();
  }
  if (duration == 0s || isJobOff_) return {};
  record_.note({.value = toMilliseconds(duration), .kind = Kind::WorkBegan}, where);
  const Scheduler::Park working = scheduler_.sleep(duration);
  work_ = working.ticket;
  return working;
}

void CallLayer::callJobOff() {
  isJobOff_ = true;
  scheduler_.wake(work_);
}

Task<> CallLayer::relay(Notice notice) {
  if (notice.type == Notice::Type::SessionOpened) {
    links_.setSessionTimeout(notice.timeout);
    session = notice.session;
  }
  const bool hasFired = notice.type == Notice::Type::WatchFired;
  const bool isALoss =
      notice.type == Notice::Type::SessionLost || notice.type == Notice::Type::SubscriptionLost;
  if (hasFired || isALoss) co_await travelIn();
  record_.noticed(notice);
  if (!hasFired && !isALoss) co_return;
  if (diversion_) co_return diversion_(notice);
  if (listener_ != nullptr) {
    if (hasFired) co_await listener_(*this, notice);
    co_return;
  }
  if (inbox_.size() < mostUnread) inbox_.push_back(std::move(notice));
  sessionLost_ = sessionLost_ || isALoss;
  notified_.open();
}

Task<> CallLayer::probe(std::int32_t round) {
  const bool answered = co_await links_.roundTrip();
  co_await travelIn();
  if (answered) record_.note({.value = round, .kind = Kind::Probed});
}

void CallLayer::setCondition(const Condition& condition) {
  const Condition before = std::exchange(condition_, condition);
  const auto clamped = [](std::int64_t count) {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(count, -INT32_MAX, INT32_MAX));
  };
  if (condition.extraLatency != before.extraLatency)
    record_.note({.value = clamped(latency() / 1us), .kind = Kind::Delayed});
  if (condition.clockOffset != before.clockOffset)
    record_.note({.value = clamped(condition.clockOffset / 1ms), .kind = Kind::ClockJumped});
  if (driver) driver->followCondition();
  // A partition that ends under another changes nothing, but its end is still news.
  if (condition.cutFrom == ServerSet::None && before.cutFrom == ServerSet::None) return;
  record_.note({.value = static_cast<std::int32_t>(condition.cutFrom), .kind = Kind::CutOff});
  links_.cutFrom(condition.cutFrom);
}

}  // namespace locklab
