#pragma once

#include <memory>
#include <string>

#include "core/runtime/clients.h"
#include "core/runtime/store.h"
#include "core/scenario/random.h"

namespace locklab {

/// What a recipe is given for one request.
struct Request {
  CallLayer& calls;
  const Scenario& scenario;
  RequestId id;
  Duration work;
  /// Seeds what the recipe draws by itself.
  std::uint64_t seed;
};

/// A way to make one sale. An object serves one request, so its members start afresh each time.
class Recipe {
 public:
  explicit Recipe(const Request& request)
      : key(request.calls.host().names.lock),
        id(toText(request.id)),
        calls(request.calls),
        redis(calls),
        zk(calls),
        sql(calls),
        process(calls),
        store(calls, request.scenario.store),
        request_(request) {}
  virtual ~Recipe() = default;

  virtual Task<> serve() = 0;

 protected:
  /// Reads the stock, works, and writes one less. `token` is for fencing, or 0.
  Task<> sell(std::int64_t token = 0);
  Scheduler::Park work(Where where = Where::current()) { return calls.work(request_.work, where); }

  const Scenario& scenario() const { return request_.scenario; }
  WorkerId worker() const { return request_.id.worker; }
  bool expiry() const { return calls.host().expiry(); }
  /// 0 while expiry is off.
  Duration ttl() const { return expiry() ? scenario().ttl : 0s; }
  /// "PX" and the TTL, or nothing while expiry is off.
  TimeOption px() const { return {"PX", ttl()}; }
  Time now() const { return calls.scheduler().now(); }
  /// The worker's own clock, in ms, from an origin so long ago that no jump takes it below 0.
  std::int64_t clock() const { return 1'000'000'000'000 + calls.wallClock() / 1ms; }
  Scheduler::Wait retryPause(Duration extra = {}, Where where = Where::current()) {
    return calls.sleepUntilRetry(scenario().retry + extra, where);
  }
  Duration randomUpTo(Duration longest) { return draw({{}, longest}, request_.seed++); }

  /// What the worker believes. Its later calls are at the step that follows from that.
  void note(Kind kind, std::int64_t value = 0, Where where = Where::current());

  /// The lock's key, znode or table. A recipe's other names begin with it.
  const std::string& key;
  /// Of the request, such as "w3-17".
  const std::string id;
  CallLayer& calls;
  Redis redis;
  ZooKeeper zk;
  MySql sql;
  Process process;
  Store store;

 private:
  Request request_;
};

/// A recipe that guards the sale with a lock.
class LockRecipe : public Recipe {
 public:
  using Recipe::Recipe;

  Task<> serve() final;

 protected:
  /// False turns the buyer away.
  virtual Task<bool> acquire() = 0;
  virtual Task<> release() = 0;
  /// Runs `release` from within `acquire`.
  Task<> releaseAnyway();

  /// For `co_return granted(token)`, where the grant comes with a number for fencing.
  bool granted(std::int64_t token) {
    token_ = scenario().fencing ? token : 0;
    return true;
  }

 private:
  std::int64_t token_ = 0;
};

using RecipeFactory = std::unique_ptr<Recipe> (*)(const Request&);

}  // namespace locklab
