#pragma once

#include "core/runtime/recipe.h"

namespace locklab {

/// What the locks share that keep their holders in a sorted set. A member is "id:mode:ttl", and its
/// score is the end of its lease by the server's clock. Waiters stand in a second sorted set, and
/// whoever makes room lets them in, in order. The caller's line stands for each call.
class RedisLeasesRecipe : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

  /// Lua that lets the waiters of the lock KEYS[1] look again.
  static constexpr auto wakeWaiters = R"lua(
      for _, asker in ipairs(redis.call('ZRANGE', KEYS[1] .. ':queue', 0, -1)) do
        redis.call('RPUSH', KEYS[1] .. ':turn:' .. string.match(asker, '%d+'), '')
      end)lua";

 protected:
  /// `rule` defines `fits(holders, asker, permits)`, which says whether the asker may be let in.
  static std::string scriptWith(std::string_view rule);

  /// Takes a lease, or else a place in the queue. A refusal is for `awaitTurn`.
  Task<Reply> join(const std::string& script, Where where = Where::current());
  /// Sleeps until it is let in or a lease ends. The reply is true only for its own grant.
  Task<Reply> awaitTurn(const Reply& refusal, Where where = Where::current());
  /// Gives up its lease or its place.
  Task<> leave(const std::string& script, Where where = Where::current());

  const std::string member =
      id + (reads() ? ":read:" : ":write:") + std::to_string(toMilliseconds(workload().ttl));

 private:
  Task<Reply> run(const std::string& script, const char* verb, Where where);

  const std::string turn_ = key + ":turn:" + std::to_string(number(worker()));
};

}  // namespace locklab
