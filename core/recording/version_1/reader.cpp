#include "core/recording/version_1/reader.h"

#include <algorithm>
#include <array>

#include "core/history/event_codec.h"

namespace locklab::recording::version1 {
namespace {

Purpose purposeOf(const OldEvent& call) {
  switch (call.op) {
    case Op::SqlSelectForUpdate: return Purpose::LockStock;
    case Op::SqlUpdateUncommitted: return Purpose::Change;
    case Op::SqlUpdateIfUnchanged:
    case Op::SqlCommitSale: return Purpose::WriteStockIfUnchanged;
    case Op::RedisDecrement: return Purpose::TakeFromStock;
    case Op::RedisBlockingPop:
    case Op::SqlGetLock: return Purpose::Await;
    case Op::MutexLock:
    case Op::LatchAwait: return Purpose::AwaitInProcess;
    case Op::MutexUnlock:
    case Op::LatchOpen: return Purpose::InProcess;
    default: break;
  }
  if (isOfTheSale(call)) return call.step == Step::Read ? Purpose::ReadStock : Purpose::WriteStock;
  return call.op == Op::RedisGet || call.op == Op::SqlSelect ? Purpose::Look : Purpose::Change;
}

Form formOn(const LockDesign& lock) {
  if (lock.isDatabaseLock()) return Form::DatabaseLock;
  return lock.server == Server::ZooKeeper ? Form::Znode
         : lock.server == Server::MySql   ? Form::Row
                                          : Form::String;
}

Server serverOf(const OldEvent& event, Server usual) {
  const bool isOnNode =
      event.object == Object::Lock && event.sequence >= 1 && event.sequence <= redlockNodes;
  return isOnNode ? redlockNode(event.sequence) : usual;
}

}  // namespace

void completeHeader(RunHeader& header) {
  header.lock.renews = header.scenario.recipe == "redis-watchdog" && header.lock.server;
  header.lock.hasDeadlineInValue = header.scenario.recipe == "redis-getset";
  // No event points past the sale, or into it if the recipe does its own work.
  std::string& request = header.requestSource;
  if (header.recipeSource.contains("work()")) request.clear();
  request.resize(std::min(request.size(), request.find("\nTask<Reply> Recipe::read(")));
}

void Reader::decodeBatch(std::string_view content, Batch& batch) {
  ByteReader bytes{content};
  decodeCounts(bytes, batch);
  std::array<ByteReader, 8> columns;
  for (ByteReader& column : columns) column = ByteReader{bytes.text()};
  bytes.expectEnd();
  auto& [time, lag, worker, shape, value, owner, serial, sequence] = columns;

  std::array<std::array<std::uint32_t, 3>, 256> lastOfKind{};
  Time at{};
  for (Event& upgraded : batch.events) {
    OldEvent event;
    event.at = at += Time{time.number((latestTime - at).count())};
    event.lagUs = static_cast<std::uint32_t>(lag.number());
    event.worker = static_cast<WorkerId>(worker.number());
    event.kind = static_cast<Kind>(shape.byte());
    event.op = static_cast<Op>(shape.byte());
    event.step = static_cast<Step>(shape.byte());
    event.object = static_cast<Object>(shape.byte());
    event.detail = shape.byte();
    event.line = static_cast<std::uint16_t>(shape.number(UINT16_MAX));
    auto& last = lastOfKind[static_cast<std::size_t>(event.kind)];
    event.value = static_cast<std::int32_t>(value.step(last[0]));
    const std::uint64_t code = owner.number(std::uint64_t{UINT32_MAX} + 1);
    event.id = {code == 0 ? event.worker : static_cast<WorkerId>(code - 1), serial.step(last[1])};
    event.sequence = static_cast<std::int32_t>(sequence.step(last[2]));
    if (event.kind > Kind::Disconnected || event.op > Op::LatchOpen || event.object > Object::Lab)
      throw Damage("an event is of an unknown kind");
    upgrade(event);
    upgraded = static_cast<const Event&>(event);
  }
  for (const ByteReader& column : columns) column.expectEnd();
}

void Reader::upgrade(OldEvent& event) {
  event.name = texts_->add(nameText(event));
  if (event.kind == Kind::Called || event.kind == Kind::Answered) return pair(event);
  if (event.kind == Kind::FaultFired || event.kind == Kind::FaultMissed)
    event.number = event.sequence;
  // An entry was known by its sequence alone.
  if (event.object == Object::Lock || event.object == Object::Place)
    event.number = static_cast<std::int32_t>(static_cast<std::uint32_t>(event.sequence) + 1);
  if (event.object == Object::Lock) event.server = serverOf(event, Server::Redis);
  if (isAboutAnItem(event.kind)) {
    event.server = serverOf(event, lock_.server.value_or(Server::Redis));
    event.form = formOn(lock_);
    if (!lock_.isDatabaseLock()) event.content = texts_->add(toText(event.id));
  }
  const bool isByRedis = event.op == Op::RedisSubscribe || event.op == Op::RedisBlockingPop;
  if (event.kind == Kind::WatchFired && isByRedis) event.with(WatchCause::Message);
  if (event.kind == Kind::SessionLost && isByRedis) event.with(Subscription::Yes);
  if (event.kind == Kind::WatchSet && event.object == Object::Queue) event.with(Watching::Turn);
}

void Reader::pair(OldEvent& call) {
  if (indexOf(call.worker) >= openCalls_.size()) return;
  std::vector<OldEvent>& open = openCalls_[indexOf(call.worker)];
  call.server = serverOf(call, productOf(call.op));
  call.purpose = purposeOf(call);
  const auto called =
      call.kind == Kind::Called
          ? open.end()
          : std::ranges::find_if(open, [&](const OldEvent& other) {
              return other.op == call.op && other.server == call.server && other.step == call.step;
            });
  if (called != open.end()) {
    call.number = called->number;
    call.command = called->command;
    open.erase(called);
  } else {
    call.number = static_cast<std::int32_t>(++calls_);
    call.command = texts_->add(callText(call, lock_.hasDeadlineInValue));
  }
  if (call.kind == Kind::Called) {
    open.push_back(call);
  } else {
    call.content = texts_->add(answerText(call));
  }
}

}  // namespace locklab::recording::version1
