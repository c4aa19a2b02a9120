#include <algorithm>

#include "core/recipes/redis_scripts.h"

namespace locklab {
namespace {

constexpr Duration nodeTimeout = 50ms;

class Redlock final : public LockRecipe {
 public:
  using LockRecipe::LockRecipe;

 private:
  Task<bool> acquire() override {
    for (;;) {
      const Ttl lease = ttl();
      const Time began = calls.scheduler().now();
      std::vector<Call> sets;
      for (std::int32_t node = 1; node <= redlockNodes; ++node)
        sets.push_back(Redis::setting(id, lease, node));
      const auto replies =
          co_await calls.callAll(Step::Acquire, sets, nodeTimeout, Where::current());

      const Duration spent = calls.scheduler().now() - began;
      const bool stillValid = !lease || spent < *lease - (*lease / 100 + 2ms);
      if (std::ranges::count_if(replies, &Reply::ok) >= redlockMajority && stillValid)
        co_return true;
      co_await release();
      // Without the random part, rivals would split the nodes again and again.
      co_await retryPause(randomUpTo(50ms));
    }
  }

  // On every node, since one that did not answer may have set the key all the same.
  Task<> release() override {
    std::vector<Call> deletes;
    for (std::int32_t node = 1; node <= redlockNodes; ++node)
      deletes.push_back(Redis::running(deleteIfMine, id, {}, node));
    const auto replies =
        co_await calls.callAll(Step::Release, deletes, nodeTimeout, Where::current());
    if (std::ranges::count(replies, Status::ConnectionLost, &Reply::status) > 0) {
      co_await calls.callAll(Step::Release, deletes, nodeTimeout, Where::current());
    }
  }
};

}  // namespace

const RecipeFactory recipes::redlock = make<Redlock>;

}  // namespace locklab
