#pragma once

#include "core/runtime/clients.h"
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
      : id(request.id),
        calls(request.calls),
        redis(calls),
        zk(calls),
        sql(calls, id),
        process(calls),
        request_(request) {}
  virtual ~Recipe() = default;

  virtual Task<> serve() = 0;

 protected:
  /// Reads the stock, works, and writes one less. `token` is for fencing, or 0.
  Task<> sell(std::int64_t token = 0);
  /// A read that fails is sent again, and a write only if it was certainly not applied.
  Task<Reply> read(std::int64_t token = 0, Where where = Where::current());
  Task<Reply> write(std::int32_t stock, std::int64_t token, Where where = Where::current());
  Task<Reply> write(Call call, Where where = Where::current());
  Task<> work(Where where = Where::current()) { return calls.work(request_.work, where); }

  const Scenario& scenario() const { return request_.scenario; }
  bool expiry() const { return calls.host().expiry(); }
  Ttl ttl() const { return expiry() ? Ttl{scenario().ttl} : std::nullopt; }
  Task<> retryPause(Duration extra = {}, Where where = Where::current()) {
    return calls.sleepUntilRetry(scenario().retry + extra, where);
  }
  Duration randomUpTo(Duration longest) { return draw({{}, longest}, request_.seed++); }
  void note(Kind kind, std::int64_t value = 0, Where where = Where::current()) {
    calls.record({.value = static_cast<std::int32_t>(value), .kind = kind}, where);
  }

  const RequestId id;
  CallLayer& calls;
  Redis redis;
  ZooKeeper zk;
  MySql sql;
  Process process;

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
