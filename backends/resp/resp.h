#pragma once

#include <functional>

#include "core/runtime/port.h"
#include "core/scenario/words.h"

/// Calls as Redis commands and back, for the real server and its model alike.
namespace locklab {

struct RedisAnswer {
  enum class Type : std::uint8_t { Nil, Integer, Text, Status, Error, Array };

  Type type = Type::Nil;
  std::int64_t integer = 0;
  std::string text{};
  std::vector<RedisAnswer> items{};
};

/// Names a run's keys.
class Speller {
 public:
  explicit Speller(std::string_view runId);

  /// Gives `use` the words of the call's command, which last only until it returns.
  void spell(const Call& call, const std::function<void(Words)>& use) const;

 private:
  std::string lock_;
  std::string stock_;
  std::string alive_;
};

Reply interpret(const Call& call, const RedisAnswer& answer);
Reply interpretError(const std::string& error);
/// What a subscriber is told of a message on the lock's channel.
Event noticeOfMessage(std::string_view message);

}  // namespace locklab
