#include "backends/redis/redis_port.h"

#include <hiredis/async.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "backends/loop/mailbox.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

using Ready = SocketWatch::Ready;

std::string_view textOf(const redisReply& answer) {
  return {answer.str, answer.len};
}

void readChanges(const Call& call, const redisReply& answer, Reply& reply) {
  reply.status = Status::Refused;
  if (answer.type != REDIS_REPLY_ARRAY) return;
  for (std::span items{answer.element, answer.elements}; items.size() >= 4;
       items = items.subspan(4)) {
    const Change& change = reply.changes.emplace_back(
        Change{static_cast<Change::Type>(std::ranges::find(Change::names, textOf(*items[0])) -
                                         Change::names.begin()),
               parseRequestId(textOf(*items[1])),
               static_cast<std::int32_t>(std::min<long long>(items[2]->integer, INT32_MAX - 1)),
               items[3]->integer});
    if (change.type == Change::Type::Queued) continue;
    reply.value = change.ttl;
    if (change.id != call.name.id) continue;
    reply.status = Status::Ok;
    reply.token = change.token;
  }
}

// Anything but this request's own grant only wakes the worker to try again.
void readTurn(const Call& call, const redisReply& answer, Reply& reply) {
  const std::vector<std::string> parts = splitAtCommas(textOf(*answer.element[1]));
  if (parts.size() != 4 || parseRequestId(parts[0]) != call.name.id) {
    reply.status = Status::Refused;
    return;
  }
  reply.token = parseInteger(parts[1]).value_or(0);
  reply.from = parseRequestId(parts[2]);
  reply.value = static_cast<std::int32_t>(parseInteger(parts[3]).value_or(0));
}

Reply interpret(const Call& call, const redisReply& answer) {
  Reply reply{.name = call.name};
  const bool reads = call.op == Op::RedisGet || call.op == Op::RedisGetSet;
  if (answer.type == REDIS_REPLY_ERROR) {
    // A server that is starting up will answer later.
    reply.status = textOf(answer).starts_with("LOADING") ? Status::ConnectionLost : Status::Failed;
    reply.error = textOf(answer);
  } else if (call.op == Op::RedisScript) {
    readChanges(call, answer, reply);
  } else if (answer.type == REDIS_REPLY_NIL) {
    reply.status = reads || call.op == Op::RedisSet ? Status::Missing : Status::Refused;
  } else if (call.op == Op::RedisBlockingPop) {
    readTurn(call, answer, reply);
  } else if (call.script != nullptr && answer.type == REDIS_REPLY_ARRAY) {
    reply.status = Status::Fenced;
  } else if (reads || call.op == Op::RedisDecrement) {
    readContent(reply, textOf(answer));
  } else if (answer.type == REDIS_REPLY_INTEGER && answer.integer == 0) {
    reply.status = Status::Missing;
  }
  return reply;
}

class RedisPort final : public Port {
 public:
  RedisPort(EventLoop& loop, Locate locate, std::string runId, PortListener& listener)
      : locate_(std::move(locate)),
        runId_(std::move(runId)),
        mailbox_(loop, listener),
        watch_(loop, [this](Ready what) { serve(what); }) {}

  ~RedisPort() override {
    if (context_ != nullptr) redisAsyncFree(context_);
  }

  void send(Ticket ticket, const Call& call) override {
    if (const std::string error = connect(); !error.empty()) {
      mailbox_.put(ticket, {.status = Status::ConnectionLost, .error = error});
      return;
    }
    if (call.op == Op::RedisUnsubscribe && !subscribed_) {
      mailbox_.put(ticket, {});
      return mailbox_.deliverSoon();
    }
    sent_.emplace_back(ticket, call);
    write(call);
    // Writing now saves a turn of the loop.
    if ((context_->c.flags & REDIS_CONNECTED) != 0) redisAsyncHandleWrite(context_);
    awaitSocket();
    mailbox_.deliverSoon();
  }

  void freeze(bool frozen) override {
    frozen_ = frozen;
    awaitSocket();
  }

  void drop() override {
    if (context_ != nullptr) redisAsyncFree(context_);
    mailbox_.deliverSoon();
  }

 private:
  static RedisPort& of(void* self) { return *static_cast<RedisPort*>(self); }

  /// Returns what went wrong, if anything did.
  std::string connect() {
    if (context_ != nullptr) return {};
    const auto [host, port] = locate_();
    redisAsyncContext* context = redisAsyncConnect(host.c_str(), port);
    if (context == nullptr) throw std::bad_alloc{};
    if (context->err != 0) {
      std::string error = context->errstr;
      redisAsyncFree(context);
      return error;
    }
    context_ = context;
    context_->data = context_->ev.data = this;
    context_->ev.addWrite = [](void* self) { of(self).wantsWrite_ = true; };
    context_->ev.delWrite = [](void* self) { of(self).wantsWrite_ = false; };
    // hiredis frees the context by itself after an error.
    context_->ev.cleanup = [](void* self) {
      of(self).watch_.forget();
      of(self).onClosed(std::exchange(of(self).context_, nullptr)->c.errstr);
    };
    return {};
  }

  void write(const Call& call) {
    const std::string key = redisKey(runId_, call.name);
    const std::string content = contentOf(call);
    const std::string ttl = std::to_string(call.value);
    if (call.script != nullptr) {
      return command("EVAL", call.script->lua, "1", key, toText(call.name.id), ttl,
                     std::to_string(call.token));
    }
    switch (call.op) {
      case Op::RedisExpire: return command("PEXPIRE", key, ttl);
      case Op::RedisGetSet: return command("GETSET", key, content);
      case Op::RedisSubscribe: subscribed_ = true; return command("SUBSCRIBE", key);
      case Op::RedisUnsubscribe: subscribed_ = false; return command("UNSUBSCRIBE", key);
      case Op::RedisBlockingPop:
        return command("BLPOP", key + ":turn:" + std::to_string(number(call.name.id.worker)),
                       ttl + "e-3");
      case Op::RedisSetIfAbsent:
        if (call.value > 0 && !call.deadline) return command("SET", key, content, "NX", "PX", ttl);
        return command("SET", key, content, "NX");
      case Op::RedisGet: return command("GET", key);
      case Op::RedisSet: return command("SET", key, content);
      case Op::RedisDelete: return command("DEL", key);
      default: return command("PING");
    }
  }

  template <class... Words>
  void command(const Words&... words) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the lengths go with them.
    std::array starts{std::string_view{words}.data()...};
    const std::array lengths{std::string_view{words}.size()...};
    redisAsyncCommandArgv(context_, onAnswer, nullptr, sizeof...(words), starts.data(),
                          lengths.data());
  }

  static void onAnswer(redisAsyncContext* context, void* given, void* /*unused*/) {
    RedisPort& port = of(context->data);
    const auto* answer = static_cast<redisReply*>(given);
    if (answer == nullptr) return;
    const bool isMessage = answer->type == REDIS_REPLY_ARRAY && answer->elements == 3 &&
                           textOf(*answer->element[0]) == "message";
    if (isMessage) {
      port.mailbox_.put(Event{.kind = Kind::WatchFired, .op = Op::RedisSubscribe}.about(
          {Object::Lock, parseRequestId(textOf(*answer->element[2]))}));
    } else if (!port.sent_.empty()) {
      const auto [ticket, call] = port.sent_.front();
      port.sent_.pop_front();
      port.mailbox_.put(ticket, interpret(call, *answer));
    }
  }

  void onClosed(const std::string& why) {
    if (std::exchange(subscribed_, false))
      mailbox_.put({.kind = Kind::SessionLost, .op = Op::RedisSubscribe});
    for (const auto& [ticket, call] : std::exchange(sent_, {}))
      mailbox_.put(ticket, {.status = Status::ConnectionLost, .error = why});
  }

  void serve(Ready what) {
    if (frozen_) return;
    if (what == Ready::ToRead) {
      redisAsyncHandleRead(context_);
    } else {
      redisAsyncHandleWrite(context_);
    }
    awaitSocket();
    mailbox_.deliver();
  }

  void awaitSocket() {
    if (frozen_ || context_ == nullptr) return;
    watch_.await(context_->c.fd, Ready::ToRead);
    if (wantsWrite_) watch_.await(context_->c.fd, Ready::ToWrite);
  }

  Locate locate_;
  std::string runId_;
  Mailbox mailbox_;
  SocketWatch watch_;
  redisAsyncContext* context_ = nullptr;
  /// Redis answers in order.
  std::deque<std::pair<Ticket, Call>> sent_;
  bool wantsWrite_ = false;
  bool subscribed_ = false;
  bool frozen_ = false;
};

}  // namespace

std::unique_ptr<Port> openRedis(EventLoop& loop, Locate locate, std::string runId,
                                PortListener& listener) {
  return std::make_unique<RedisPort>(loop, std::move(locate), std::move(runId), listener);
}

}  // namespace locklab
