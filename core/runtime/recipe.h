#pragma once

#include "core/runtime/clients.h"

namespace locklab {

/// What a recipe is given for one request.
struct Request {
  CallLayer& calls;
  const Scenario& scenario;
  const WorkerHost& host;
  RequestId id;
  Duration work;
};

/// A way to make one sale. An object serves one request, so its members start afresh each time.
class Recipe {
 public:
  explicit Recipe(const Request& request)
      : id(request.id), redis(request.calls), zk(request.calls), request_(request) {}
  virtual ~Recipe() = default;

  virtual Task<> serve() = 0;

 protected:
  /// Reads the stock, works, and writes one less.
  Task<> sell();

  bool expiry() const { return request_.host.expiry(); }
  std::optional<Duration> ttl() const {
    return expiry() ? std::optional{request_.scenario.ttl} : std::nullopt;
  }
  Task<> retryPause(Where where = Where::current()) const {
    return request_.calls.sleepUntilRetry(where);
  }
  void note(Kind kind, Where where = Where::current()) const {
    request_.calls.record({.kind = kind}, where);
  }

  const RequestId id;
  Redis redis;
  ZooKeeper zk;

 private:
  Task<std::int32_t> read(Where where = Where::current()) const;
  Task<> work(Where where = Where::current()) const;
  Task<> write(std::int32_t stock, Where where = Where::current()) const;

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
};

using RecipeFactory = std::unique_ptr<Recipe> (*)(const Request&);

}  // namespace locklab
