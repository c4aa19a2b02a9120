#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <deque>
#include <utility>

#include "core/history/names.h"
#include "core/wire/decoder.h"
#include "core/wire/resp.h"

namespace locklab::wire {
namespace {

bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> options) {
  return std::ranges::any_of(options,
                             [&](std::string_view option) { return isOption(word, option); });
}

bool changesSubscriptions(std::string_view verb) {
  return isAnyOf(verb, {"SUBSCRIBE", "UNSUBSCRIBE", "PSUBSCRIBE", "PUNSUBSCRIBE", "SSUBSCRIBE",
                        "SUNSUBSCRIBE"});
}

/// After these, answers no longer match commands one for one.
bool endsTheDialogue(Words words) {
  return isAnyOf(words.front(), {"MONITOR", "SYNC", "PSYNC"}) ||
         (isOption(words.front(), "CLIENT") && words.size() > 1 && isOption(words[1], "REPLY"));
}

// What a script's answer means is its library's secret, but 0 is no to all of them.
Reply replyToLibrary(const RedisCommand& command, RedisAnswer&& answer) {
  using Type = RedisAnswer::Type;
  if (answer.type != Type::Error && !command.words().front().starts_with("EVAL"))
    return replyTo(command.info(), std::move(answer));
  const bool isNo =
      answer.type == Type::Error || (answer.type == Type::Integer && answer.integer == 0);
  return {isNo ? Status::Refused : Status::Ok, std::move(answer)};
}

class RedisDecoder final : public Decoder {
 public:
  RedisDecoder(std::string password, WorkerId worker)
      : password_(std::move(password)), worker_(worker) {}

  FromClient readRequest(std::string_view bytes) override {
    command_.reset();
    if (bytes.empty()) return {};
    RespReader reader{bytes};
    const auto result = isOpaque_ ? RespReader::Result::Garbled : reader.readCommand(words_);
    if (result == RespReader::Result::Partial && bytes.size() <= longestMessage) return {};
    isOpaque_ = result != RespReader::Result::Whole || (!words_.empty() && endsTheDialogue(words_));
    if (isOpaque_) return {bytes.size()};
    if (words_.empty()) return {reader.size()};

    std::string verb{words_.front()};
    for (char& letter : verb)
      letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    words_.front() = verb;
    constexpr std::size_t shownOfAHash = 8;
    if (verb == "EVALSHA" && words_.size() > 1) words_[1] = words_[1].substr(0, shownOfAHash);
    command_.emplace(Words{words_});
    isChatter_ = isAnyOf(verb, {"PING", "HELLO", "AUTH", "SELECT", "CLIENT", "INFO", "COMMAND",
                                "CONFIG", "RESET", "QUIT"});
    if (isChatter_) return {reader.size()};
    return {reader.size(), *command_};
  }

  void forward(std::string_view request, Ticket ticket, std::string& toServer) override {
    if (!std::exchange(isLoggedIn_, true))
      addOwn(std::array<std::string_view, 2>{"AUTH", password_}, toServer);
    if (command_) {
      const RedisVerb verb = command_->verb();
      const Words words = command_->words();
      const bool subscribes = changesSubscriptions(words.front());
      // In a transaction the signature comes last, where its answer can be cut off.
      const bool isSigned = isInMulti_ ? verb == RedisVerb::Exec
                                       : !isChatter_ && !subscribes && verb != RedisVerb::Publish &&
                                             purposeOf(*command_) != Purpose::Look;
      if (isSigned) {
        const std::string author = fmt::format("{} {}", number(worker_), callNumberOf(ticket));
        addOwn(std::array<std::string_view, 3>{"PUBLISH", authorChannel, author}, toServer);
      }
      due_.push_back({command_, ticket, subscribes ? std::max(words.size() - 1, 1UZ) : 0,
                      isSigned && isInMulti_});
      isLoggedIn_ = words.front() != "RESET";
      isInMulti_ =
          verb == RedisVerb::Multi ||
          (isInMulti_ && isLoggedIn_ && verb != RedisVerb::Exec && verb != RedisVerb::Discard);
    }
    toServer += request;
  }

  FromServer readReply(std::string_view bytes) override {
    if (bytes.empty()) return {};
    if (isOpaque_ && due_.empty()) return {bytes.size()};
    RespReader reader{bytes};
    RedisAnswer answer;
    const RespReader::Result result = reader.readAnswer(answer);
    if (result == RespReader::Result::Partial && bytes.size() <= longestMessage) return {};
    if (result != RespReader::Result::Whole) return giveUp(bytes);

    const std::string_view message = bytes.substr(0, reader.size());
    const bool mayBePushed = message.starts_with('>') || isSubscribed_ ||
                             (!due_.empty() && due_.front().confirmations > 0);
    if (mayBePushed && answer.items.size() >= 3) {
      const std::string& type = answer.items.front().text;
      if (isAnyOf(type, {"MESSAGE", "PMESSAGE", "SMESSAGE"})) {
        const auto last = answer.items.rbegin();
        return {.size = message.size(),
                .notice = Notice{Notice::Type::WatchFired, WatchCause::Message, last[1].text,
                                 last[0].text}};
      }
      if (changesSubscriptions(type)) return confirm(message, answer.items.back().integer);
    }
    if (message.starts_with('>') || due_.empty()) return {message.size()};
    return answerOldest(message, std::move(answer));
  }

  std::size_t unanswered() const override { return due_.size(); }

 private:
  struct Due {
    /// Nothing if it is the lab's own.
    std::optional<RedisCommand> command{};
    Ticket ticket{};
    /// A subscription has one for each channel.
    std::size_t confirmations = 0;
    bool endsInASignature = false;
  };

  void addOwn(Words command, std::string& toServer) {
    toServer += respOf(command);
    due_.emplace_back();
  }

  FromServer giveUp(std::string_view bytes) {
    isOpaque_ = true;
    const auto isOwn = [](const Due& due) { return !due.command || due.endsInASignature; };
    return {.size = bytes.size(),
            .isOutOfStep = std::ranges::any_of(std::exchange(due_, {}), isOwn)};
  }

  FromServer confirm(std::string_view message, std::int64_t channels) {
    // In RESP3 a subscriber's ordinary answers are arrays too, and only pushes are marked.
    isSubscribed_ = channels > 0 && !message.starts_with('>');
    if (due_.empty() || due_.front().confirmations == 0) return {message.size()};
    if (--due_.front().confirmations > 0) return {message.size()};
    const Ticket ticket = due_.front().ticket;
    due_.pop_front();
    return {message.size(), ticket};
  }

  FromServer answerOldest(std::string_view message, RedisAnswer&& answer) {
    const Due due = std::move(due_.front());
    due_.pop_front();
    if (!due.command) return {.size = message.size(), .replacement = ""};
    std::optional<std::string> replacement;
    if (due.endsInASignature && !answer.items.empty()) {
      const std::size_t first = message.find('\n') + 1;
      const std::int64_t count = parseInteger(trimmed(message.substr(1, first - 1))).value_or(1);
      const std::string_view items = message.substr(first);
      replacement = fmt::format("*{}\r\n{}", count - 1, items.substr(0, items.rfind(':')));
      if (count == std::ssize(answer.items)) answer.items.pop_back();
    }
    return {.size = message.size(),
            .ticket = due.ticket,
            .reply = replyToLibrary(*due.command, std::move(answer)),
            .replacement = std::move(replacement)};
  }

  std::string password_;
  WorkerId worker_;
  std::vector<std::string_view> words_;
  /// The request that was last read, unless the server will not answer it.
  std::optional<RedisCommand> command_;
  /// Redis answers in order.
  std::deque<Due> due_;
  bool isChatter_ = false;
  bool isLoggedIn_ = false;
  bool isInMulti_ = false;
  bool isSubscribed_ = false;
  bool isOpaque_ = false;
};

}  // namespace

std::unique_ptr<Decoder> decodeRedis(const Address& server, WorkerId worker) {
  return std::make_unique<RedisDecoder>(server.password, worker);
}

}  // namespace locklab::wire
