#include "backends/redis/redis_port.h"

#include <hiredis/async.h>

#include <algorithm>
#include <array>

#include "backends/loop/mailbox.h"

namespace locklab {
namespace {

using Ready = SocketWatch::Ready;

std::string_view textOf(const redisReply& answer) {
  return {answer.str, answer.len};
}

void readScriptResult(const redisReply& answer, Reply& reply) {
  if (answer.type != REDIS_REPLY_ARRAY || answer.elements != 3) return;
  reply.removed = textOf(*answer.element[0]) == "removed";
  reply.name.id = parseRequestId(textOf(*answer.element[1]));
  reply.value =
      static_cast<std::int32_t>(std::min<long long>(answer.element[2]->integer, INT32_MAX));
}

Reply interpret(const Call& call, const redisReply& answer) {
  Reply reply{.name = call.name};
  if (answer.type == REDIS_REPLY_ERROR) {
    reply.status = Status::Failed;
    reply.error = textOf(answer);
  } else if (answer.type == REDIS_REPLY_NIL) {
    reply.status = call.op == Op::RedisGet ? Status::Missing : Status::Refused;
  } else if (call.op == Op::RedisGet) {
    readContent(reply, textOf(answer));
  } else if (call.op == Op::RedisScript) {
    readScriptResult(answer, reply);
  } else if (call.op == Op::RedisDelete && answer.integer == 0) {
    reply.status = Status::Missing;
  }
  return reply;
}

class RedisPort final : public Port {
 public:
  RedisPort(EventLoop& loop, std::string host, int port, std::string runId, PortListener& listener)
      : host_(std::move(host)),
        port_(port),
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

 private:
  static RedisPort& of(void* self) { return *static_cast<RedisPort*>(self); }

  /// Returns what went wrong, if anything did.
  std::string connect() {
    if (context_ != nullptr) return {};
    redisAsyncContext* context = redisAsyncConnect(host_.c_str(), port_);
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
      of(self).context_ = nullptr;
    };
    return {};
  }

  void write(const Call& call) {
    const std::string key = redisKey(runId_, call.name);
    const std::string content = contentOf(call);
    const std::string ttl = std::to_string(call.value);
    switch (call.op) {
      case Op::RedisSetIfAbsent:
        if (call.value > 0) return command("SET", key, content, "NX", "PX", ttl);
        return command("SET", key, content, "NX");
      case Op::RedisGet: return command("GET", key);
      case Op::RedisSet: return command("SET", key, content);
      case Op::RedisDelete: return command("DEL", key);
      case Op::RedisScript: return command("EVAL", call.script->lua, "1", key, content, ttl);
      default: return command("PING");
    }
  }

  template <class... Words>
  void command(const Words&... words) {
    std::array starts{std::string_view{words}.data()...};
    const std::array lengths{std::string_view{words}.size()...};
    redisAsyncCommandArgv(context_, onAnswer, nullptr, sizeof...(words), starts.data(),
                          lengths.data());
  }

  static void onAnswer(redisAsyncContext* context, void* answer, void* /*unused*/) {
    RedisPort& port = of(context->data);
    const auto [ticket, call] = port.sent_.front();
    port.sent_.pop_front();
    port.mailbox_.put(ticket, answer != nullptr ? interpret(call, *static_cast<redisReply*>(answer))
                                                : Reply{.status = Status::ConnectionLost,
                                                        .error = context->c.errstr});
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

  std::string host_;
  int port_;
  std::string runId_;
  Mailbox mailbox_;
  SocketWatch watch_;
  redisAsyncContext* context_ = nullptr;
  /// Redis answers in order.
  std::deque<std::pair<Ticket, Call>> sent_;
  bool wantsWrite_ = false;
  bool frozen_ = false;
};

}  // namespace

std::unique_ptr<Port> openRedis(EventLoop& loop, std::string host, int port, std::string runId,
                                PortListener& listener) {
  return std::make_unique<RedisPort>(loop, std::move(host), port, std::move(runId), listener);
}

}  // namespace locklab
