#include "backends/redis/redis_port.h"

#include <hiredis/async.h>

#include <array>
#include <span>
#include <utility>

#include "backends/loop/mailbox.h"
#include "backends/resp/resp.h"

namespace locklab {
namespace {

using Ready = SocketWatch::Ready;

std::string_view textOf(const redisReply& answer) {
  return {answer.str, answer.len};
}

RedisAnswer copyOf(const redisReply& answer) {
  using enum RedisAnswer::Type;
  switch (answer.type) {
    case REDIS_REPLY_INTEGER: return {Integer, answer.integer};
    case REDIS_REPLY_STRING: return {Text, 0, std::string{textOf(answer)}};
    case REDIS_REPLY_STATUS: return {Status, 0, std::string{textOf(answer)}};
    case REDIS_REPLY_ERROR: return {Error, 0, std::string{textOf(answer)}};
    case REDIS_REPLY_ARRAY: break;
    default: return {};
  }
  RedisAnswer array{Array};
  array.items.reserve(answer.elements);
  for (const redisReply* item : std::span{answer.element, answer.elements})
    array.items.push_back(copyOf(*item));
  return array;
}

class RedisPort final : public Port {
 public:
  RedisPort(EventLoop& loop, PortSettings settings, PortListener& listener)
      : settings_(std::move(settings)),
        speller_(settings_.runId),
        mailbox_(loop, listener),
        watch_(loop, [this](Ready what) { serve(what); }) {}

  ~RedisPort() override {
    if (context_ != nullptr) redisAsyncFree(context_);
  }

  void send(Ticket ticket, const Call& call) override {
    if (const std::string error = connect(); !error.empty()) {
      mailbox_.put(ticket, failure(Status::ConnectionLost, error));
      return;
    }
    if (refusal_ && refusal_->status == Status::Busy && loginAnswersDue_ == 0)
      logIn(settings_.address());
    if (call.op == Op::RedisUnsubscribe && !subscribed_) {
      mailbox_.put(ticket, {});
      return mailbox_.deliverSoon();
    }
    if (call.op == Op::RedisSubscribe || call.op == Op::RedisUnsubscribe)
      subscribed_ = call.op == Op::RedisSubscribe;
    dispatch(ticket, call);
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
    const Address& address = settings_.address();
    redisAsyncContext* context = redisAsyncConnect(address.host.c_str(), address.port);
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
    logIn(address);
    return {};
  }

  void logIn(const Address& address) {
    refusal_.reset();
    const auto say = [this](const auto&... words) {
      write(std::array{std::string_view{words}...}, onLoginAnswer);
    };
    if (!address.user.empty()) {
      say("AUTH", address.user, address.password);
    } else if (!address.password.empty()) {
      say("AUTH", address.password);
    }
    if (!address.database.empty()) say("SELECT", address.database);
    loginAnswersDue_ = (address.user + address.password).empty() ? 0 : 1;
    loginAnswersDue_ += address.database.empty() ? 0 : 1;
  }

  // Calls wait for this, or one could run as the default user, or in database 0.
  static void onLoginAnswer(redisAsyncContext* context, void* given, void* /*unused*/) {
    RedisPort& port = of(context->data);
    const auto* answer = static_cast<redisReply*>(given);
    if (answer == nullptr) return;
    if (answer->type == REDIS_REPLY_ERROR && !port.refusal_) {
      const std::string& password = port.settings_.address().password;
      // A server that does not know AUTH repeats its words.
      const bool repeatsIt = !password.empty() && textOf(*answer).starts_with("ERR unknown");
      const std::string error{repeatsIt ? "ERR unknown command" : textOf(*answer)};
      port.refusal_ = interpretError(error);
      if (port.refusal_->status == Status::Failed && port.refusal_->enclosed().advice.empty())
        port.refusal_ = failure(Status::Failed, error, true);
    }
    if (--port.loginAnswersDue_ > 0) return;
    for (const auto& [ticket, call] : std::exchange(port.sent_, {})) port.dispatch(ticket, call);
  }

  void dispatch(Ticket ticket, const Call& call) {
    if (refusal_) return mailbox_.put(ticket, *refusal_);
    sent_.emplace_back(ticket, call);
    if (loginAnswersDue_ == 0)
      speller_.spell(call, [this](Words words) { write(words, onAnswer); });
  }

  void write(Words words, redisCallbackFn* callback) {
    constexpr std::size_t longestCommand = 8;
    std::array<const char*, longestCommand> starts{};
    std::array<std::size_t, longestCommand> lengths{};
    for (std::size_t i = 0; i < words.size(); ++i) {
      starts.at(i) = words[i].data();
      lengths.at(i) = words[i].size();
    }
    redisAsyncCommandArgv(context_, callback, nullptr, static_cast<int>(words.size()),
                          starts.data(), lengths.data());
  }

  static void onAnswer(redisAsyncContext* context, void* given, void* /*unused*/) {
    RedisPort& port = of(context->data);
    const auto* answer = static_cast<redisReply*>(given);
    if (answer == nullptr) return;
    const bool isMessage = answer->type == REDIS_REPLY_ARRAY && answer->elements == 3 &&
                           textOf(*answer->element[0]) == "message";
    if (isMessage) {
      port.mailbox_.put(noticeOfMessage(textOf(*answer->element[2])));
    } else if (!port.sent_.empty()) {
      const auto [ticket, call] = port.sent_.front();
      port.sent_.pop_front();
      port.mailbox_.put(ticket, interpret(call, copyOf(*answer)));
    }
  }

  void onClosed(const std::string& why) {
    if (std::exchange(subscribed_, false))
      mailbox_.put({.kind = Kind::SessionLost, .op = Op::RedisSubscribe});
    // When the server refuses a SUBSCRIBE, hiredis closes the connection with the server's words.
    const bool isRefusal = why.starts_with("NOPERM") || why.starts_with("ERR unknown command");
    for (const auto& [ticket, call] : std::exchange(sent_, {}))
      mailbox_.put(ticket,
                   failure(isRefusal ? Status::Failed : Status::ConnectionLost, why, isRefusal));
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

  PortSettings settings_;
  Speller speller_;
  Mailbox mailbox_;
  SocketWatch watch_;
  redisAsyncContext* context_ = nullptr;
  /// Redis answers in order.
  std::deque<std::pair<Ticket, Call>> sent_;
  int loginAnswersDue_ = 0;
  /// Why the login failed.
  std::optional<Reply> refusal_;
  bool wantsWrite_ = false;
  bool subscribed_ = false;
  bool frozen_ = false;
};

}  // namespace

std::unique_ptr<Port> openRedis(EventLoop& loop, PortSettings settings, PortListener& listener) {
  return std::make_unique<RedisPort>(loop, std::move(settings), listener);
}

}  // namespace locklab
