#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "core/history/event.h"
#include "core/protocol/pool.h"
#include "core/protocol/redis_verbs.h"

/// What comes back from a server.
namespace locklab {

/// Never reused, so a reply or timer that outlives its coroutine is simply dropped.
enum class Ticket : std::uint64_t {};

/// What the history calls the call that has this ticket.
constexpr std::int32_t callNumberOf(Ticket ticket) {
  return static_cast<std::int32_t>(ticket);
}

struct RedisAnswer {
  enum class Type : std::uint8_t { Nil, Integer, Text, Status, Error, Array };

  Type type = Type::Nil;
  std::int64_t integer = 0;
  std::string text{};
  std::vector<RedisAnswer> items{};
};

struct ZkStat {
  std::int64_t czxid = 0;
  /// The session of an ephemeral node, or 0.
  std::int64_t owner = 0;
  std::int32_t version = 0;
  std::int32_t children = 0;
};

struct ZkAnswer {
  /// The node's data, the path that was made, or the name of a refusal such as "NodeExists".
  std::string text{};
  ZkStat stat{};
  /// Each name with a slash after it, in no order. Thousands of simulated waiters may share them.
  std::shared_ptr<const std::string> names{};

  template <class Visit>
  void forEachChild(Visit visit) const {
    for (std::string_view rest = names ? std::string_view{*names} : ""; !rest.empty();) {
      const std::size_t end = rest.find('/');
      visit(rest.substr(0, end));
      rest.remove_prefix(end + 1);
    }
  }
};

struct SqlAnswer {
  /// Whether it is the result of a query, be that empty or not.
  bool hasColumns = false;
  std::int64_t rowsMatched = 0;
  std::int64_t insertId = 0;
  /// The cells of all rows, in order. NULL is empty.
  std::vector<std::string> cells{};
};

/// Why a call was refused, failed or was lost.
struct Failure {
  enum class Type : std::uint8_t {
    ServersWords,
    /// For want of a login or a permission.
    Denial,
    /// The lab knows what lies behind the error, and says what to do.
    Advice,
  };

  std::string why;
  Type type = Type::ServersWords;
};

struct Reply {
  Status status = Status::Ok;
  /// Empty if there is only the status.
  pool::Box<std::variant<RedisAnswer, ZkAnswer, SqlAnswer, Failure>> answer{};

  /// Whether the command did what it was sent for.
  explicit operator bool() const { return status == Status::Ok; }
  bool answered() const { return isAnswer(status); }

  /// The answer as this type; an empty one if there was none.
  template <class Answer>
  const Answer& as() const {
    static const Answer none;
    const auto* given = std::get_if<Answer>(answer.get());
    return given != nullptr ? *given : none;
  }
  /// A Redis string or the last of an array, a znode's data or path, or a query's first cell.
  std::string_view text() const;
  /// A Redis integer, or the number that `text` begins with; else 0.
  std::int64_t number() const;
};

/// What a server sends unasked.
struct Notice {
  enum class Type : std::uint8_t {
    SessionOpened,
    Heartbeat,
    SessionLost,
    SubscriptionLost,
    WatchFired
  };

  Type type{};
  WatchCause cause{};
  /// The znode or the channel.
  std::string name{};
  std::string message{};
  /// Of a session that has been opened.
  std::int64_t session = 0;
  Duration timeout{};
};

inline Reply failure(Status status, std::string why, bool isDenial = false) {
  return {status,
          Failure{std::move(why), isDenial ? Failure::Type::Denial : Failure::Type::ServersWords}};
}

// These give an answer its status, for a real server and its model alike.
Reply replyTo(const RedisVerbInfo& verb, RedisAnswer&& answer);
Reply replyTo(std::string_view statement, SqlAnswer&& answer);
Reply replyToRedisError(std::string error);

/// A zxid's upper half counts the elections, of which a standalone ZooKeeper has had none.
constexpr bool isFromAnEnsemble(std::int64_t zxid) {
  return zxid >> 32 != 0;
}

}  // namespace locklab
