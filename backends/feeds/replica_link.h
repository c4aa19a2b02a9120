#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/protocol/redis_command.h"
#include "core/protocol/reply.h"
#include "core/scenario/address.h"

struct redisContext;
struct redisReader;

namespace locklab {

/// Two connections to a Redis: one on which it sends its writes as to a replica, and one to ask.
class ReplicaLink {
 public:
  /// Null if the server does not answer in time.
  static std::unique_ptr<ReplicaLink> open(const Address& address, Duration patience);

  /// Waits for the answer. Only before the first `tell`.
  std::optional<RedisAnswer> ask(const RedisCommand& command);
  void tell(const RedisCommand& command);
  /// Hands over the writes that have come, after waiting this long for the first. False once the
  /// server has gone.
  bool receive(Duration patience, const std::function<void(Words)>& take);

 private:
  using Context = std::unique_ptr<redisContext, void (*)(redisContext*)>;

  ReplicaLink(Context stream, Context control);
  bool skipSnapshot();

  Context stream_;
  Context control_;
  std::unique_ptr<redisReader, void (*)(redisReader*)> reader_;
  bool isMuted_ = false;
};

}  // namespace locklab
