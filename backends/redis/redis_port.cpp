#include "backends/redis/redis_port.h"

#include <fmt/format.h>
#include <hiredis/async.h>

#include <array>
#include <set>
#include <span>
#include <utility>

#include "backends/loop/mailbox.h"
#include "backends/redis/hiredis_glue.h"
#include "core/history/names.h"

namespace locklab {
namespace {

using Ready = SocketWatch::Ready;

class RedisPort final : public Port {
 public:
  RedisPort(EventLoop& loop, PortSettings settings, PortListener& listener)
      : settings_(std::move(settings)),
        mailbox_(loop, listener),
        watch_(loop, [this](Ready what) { serve(what); }) {}

  ~RedisPort() override {
    if (context_ != nullptr) redisAsyncFree(context_);
  }

  void send(Ticket ticket, const Command& command) override {
    if (const std::string error = connect(); !error.empty()) {
      mailbox_.put(ticket, failure(Status::ConnectionLost, error));
      return;
    }
    if (refusal_ && refusal_->status == Status::Busy && loginAnswersDue_ == 0)
      logIn(settings_.address());
    const auto* given = std::get_if<RedisCommand>(&command);
    if (given != nullptr && given->verb() == RedisVerb::Unsubscribe &&
        channels_.erase(std::string{given->words().back()}) == 0) {
      mailbox_.put(ticket, {});
      return mailbox_.deliverSoon();
    }
    if (given != nullptr && given->verb() == RedisVerb::Subscribe)
      channels_.emplace(given->words().back());
    if (given != nullptr) {
      dispatch(ticket, *given);
    } else {
      // A subscriber hears no answer to a ping, and subscribing again changes nothing.
      dispatch(ticket, channels_.empty() ? RedisCommand{"PING"}
                                         : RedisCommand{"SUBSCRIBE", *channels_.begin()});
    }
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
  struct Sent {
    Ticket ticket;
    const RedisVerbInfo* verb;
    /// Of an EXEC: how many of the transaction's commands are the port's own.
    std::size_t added;
  };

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
      port.refusal_ = replyToRedisError(error);
      if (port.refusal_->status == Status::Failed &&
          port.refusal_->as<Failure>().type != Failure::Type::Advice)
        port.refusal_ = failure(Status::Failed, error, true);
    }
    if (--port.loginAnswersDue_ > 0) return;
    for (const auto& [ticket, command] : std::exchange(port.unsent_, {}))
      port.dispatch(ticket, command);
  }

  void dispatch(Ticket ticket, const RedisCommand& command) {
    if (refusal_) return mailbox_.put(ticket, *refusal_);
    if (loginAnswersDue_ > 0) {
      unsent_.emplace_back(ticket, command);
      return;
    }
    const RedisVerb verb = command.verb();
    const Purpose purpose = purposeOf(command);
    if (purpose != Purpose::Look) noteKeysOf(command);
    // Within a transaction the port's own commands come last, where their answers can be cut off.
    std::size_t added = 0;
    if (verb == RedisVerb::Exec || !isInMulti_) added = listKeys() + sign(ticket, command, purpose);
    sent_.push_back({ticket, &command.info(), isInMulti_ ? added : 0});
    isInMulti_ = verb == RedisVerb::Multi ||
                 (isInMulti_ && verb != RedisVerb::Exec && verb != RedisVerb::Discard);
    write(command.words(), onAnswer);
  }

  void noteKeysOf(const RedisCommand& command) {
    for (const std::string_view key : keysIn(command.info(), command.words())) {
      if (!key.starts_with(settings_.keyPrefix) || key == keyList_ || listed_.contains(key))
        continue;
      unlisted_.push_back(*listed_.emplace(key).first);
    }
  }

  /// Lists keys before they can exist, so that they are found however the run ends. This and `sign`
  /// return how many commands they wrote.
  std::size_t listKeys() {
    if (unlisted_.empty()) return 0;
    std::vector<std::string_view> words{"SADD", keyList_};
    words.append_range(unlisted_);
    write(words, nullptr);
    unlisted_.clear();
    return 1;
  }

  std::size_t sign(Ticket ticket, const RedisCommand& command, Purpose purpose) {
    const bool namesItsAuthor = purpose == Purpose::Claim && command.words().size() > 2 &&
                                findRequestId(command.words()[2]).worker == settings_.owner;
    if (!settings_.signsCalls || namesItsAuthor || (purpose == Purpose::Look && !isInMulti_))
      return 0;
    const std::string author = fmt::format("{} {}", number(settings_.owner), callNumberOf(ticket));
    write(std::array<std::string_view, 3>{"PUBLISH", authorChannel, author}, nullptr);
    return 1;
  }

  void write(Words words, redisCallbackFn* callback) {
    const std::string bytes = wire::respOf(words);
    redisAsyncFormattedCommand(context_, callback, nullptr, bytes.data(), bytes.size());
  }

  static void onAnswer(redisAsyncContext* context, void* given, void* /*unused*/) {
    RedisPort& port = of(context->data);
    const auto* answer = static_cast<redisReply*>(given);
    if (answer == nullptr) return;
    const bool isMessage = answer->type == REDIS_REPLY_ARRAY && answer->elements == 3 &&
                           textOf(*answer->element[0]) == "message";
    if (isMessage) {
      port.mailbox_.put({Notice::Type::WatchFired, WatchCause::Message,
                         std::string{textOf(*answer->element[1])},
                         std::string{textOf(*answer->element[2])}});
    } else if (!port.sent_.empty()) {
      const auto [ticket, verb, added] = port.sent_.front();
      port.sent_.pop_front();
      const bool isList = answer->type == REDIS_REPLY_ARRAY;
      if (answer->type == REDIS_REPLY_ERROR || (added > 0 && !isList)) port.listed_.clear();
      if (isList && (verb->verb == RedisVerb::Subscribe || verb->verb == RedisVerb::Unsubscribe))
        return port.mailbox_.put(ticket, {});
      RedisAnswer copy = copyOf(*answer);
      copy.items.resize(copy.items.size() - std::min(added, copy.items.size()));
      port.mailbox_.put(ticket, replyTo(*verb, std::move(copy)));
    }
  }

  void onClosed(const std::string& why) {
    if (!std::exchange(channels_, {}).empty()) mailbox_.put({Notice::Type::SubscriptionLost});
    listed_.clear();
    isInMulti_ = false;
    // When the server refuses a SUBSCRIBE, hiredis closes the connection with the server's words.
    const bool isRefusal = why.starts_with("NOPERM") || why.starts_with("ERR unknown command");
    const Reply lost = failure(isRefusal ? Status::Failed : Status::ConnectionLost, why, isRefusal);
    for (const Sent& sent : std::exchange(sent_, {})) mailbox_.put(sent.ticket, lost);
    for (const auto& [ticket, command] : std::exchange(unsent_, {})) mailbox_.put(ticket, lost);
  }

  void serve(Ready what) {
    if (frozen_) return;
    if (what == Ready::ToRead) {
      redisAsyncHandleRead(context_);
    } else {
      redisAsyncHandleWrite(context_);
      // Or the loop would hear that it can write after every answer.
      if (!wantsWrite_) watch_.forget();
    }
    // The worker's next call goes out first, since waiting again takes a system call.
    mailbox_.deliver();
    awaitSocket();
  }

  void awaitSocket() {
    if (frozen_ || context_ == nullptr) return;
    watch_.await(context_->c.fd, Ready::ToRead);
    if (wantsWrite_) watch_.await(context_->c.fd, Ready::ToWrite);
  }

  PortSettings settings_;
  Mailbox mailbox_;
  SocketWatch watch_;
  redisAsyncContext* context_ = nullptr;
  /// Redis answers in order.
  std::deque<Sent> sent_;
  /// Until the login has been answered.
  std::vector<std::pair<Ticket, RedisCommand>> unsent_;
  std::string keyList_ = settings_.keyPrefix + std::string{keyListName};
  /// The keys that this connection has added to that list.
  std::set<std::string, std::less<>> listed_;
  std::vector<std::string> unlisted_;
  std::set<std::string> channels_;
  int loginAnswersDue_ = 0;
  /// Why the login failed.
  std::optional<Reply> refusal_;
  bool isInMulti_ = false;
  bool wantsWrite_ = false;
  bool frozen_ = false;
};

}  // namespace

std::unique_ptr<Port> openRedis(EventLoop& loop, PortSettings settings, PortListener& listener) {
  return std::make_unique<RedisPort>(loop, std::move(settings), listener);
}

}  // namespace locklab
