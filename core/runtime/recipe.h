#pragma once

#include <memory>
#include <string>

#include "core/runtime/clients.h"
#include "core/runtime/store.h"
#include "core/scenario/random.h"

namespace locklab {

class Recipe;
struct Request;
using RecipeFactory = std::unique_ptr<Recipe> (*)(const Request&);

/// What a recipe is given for one take of a request.
struct Request {
  CallLayer& calls;
  Store& store;
  const RunHeader& run;
  const Workload& workload;
  std::span<const LockId> takes;
  RecipeFactory makeRecipe;
  /// That of its first take. The others follow on from it.
  RequestId id;
  Duration work;
  /// Seeds what the recipe draws by itself.
  std::uint64_t seed;
  /// The place of this take.
  std::uint32_t take = 0;
  /// From the first take, for fencing.
  std::int64_t token = noToken;

  LockId lock() const { return takes[take]; }
  RequestId idOf(std::uint32_t place) const { return {id.worker, id.serial + place}; }
  /// Records an event of this take, whose calls are at the step that follows from it.
  void note(Kind kind, std::int64_t value = 0, Where where = {}) const;
  /// Records that this take begins, and returns its deadline.
  Time begin(Kind kind) const;
};

/// A way to serve a request. An object has one take, so its members start afresh each time.
class Recipe {
 public:
  explicit Recipe(const Request& request)
      : key(request.calls.host().names.locks[indexOf(request.lock())]),
        id(toText(request.idOf(request.take))),
        calls(request.calls),
        redis(calls),
        zk(calls),
        sql(calls),
        process(calls, request.lock(), request.idOf(request.take).serial),
        store(request.store),
        request_(request) {}
  virtual ~Recipe() = default;

  /// `kind` says how the take begins: with its request, after the last take, or afresh.
  Task<> begin(Kind kind) {
    deadline = request_.begin(kind);
    return serve();
  }
  /// Of a sale that was left uncommitted. False if the request must start over.
  Task<bool> commit();

 protected:
  virtual Task<> serve() = 0;

  /// What the locks are for: a sale, two reads, or under a permit only the work.
  Task<> doJob();
  /// Waits for the gap, and begins the next take in this object. False if there is none.
  Task<bool> takeAgain();
  /// Ends the holds of all takes that have been granted, for a release that frees them at once.
  void releaseAll(Where where = Where::current());
  Scheduler::Park work(Where where = Where::current()) { return calls.work(request_.work, where); }

  const Scenario& scenario() const { return request_.run.scenario; }
  const Workload& workload() const { return request_.workload; }
  bool reads() const { return workload().mode == Mode::Read; }
  LockId lockId() const { return request_.lock(); }
  RequestId take() const { return request_.idOf(request_.take); }
  WorkerId worker() const { return request_.id.worker; }
  bool expiry() const { return calls.host().expiry(); }
  /// 0 while expiry is off.
  Duration ttl() const { return expiry() ? workload().ttl : 0s; }
  /// "PX" and the TTL, or nothing while expiry is off.
  TimeOption px() const { return {"PX", ttl()}; }
  Time now() const { return calls.scheduler().now(); }
  /// The worker's own clock, in ms since 1970.
  std::int64_t clock() const { return calls.wallClock() / 1ms; }
  bool outOfPatience() const { return deadline != Time::max() && now() >= deadline; }
  /// What is left of the patience, for a call that waits: 0 for no limit.
  Duration timeLeft() const { return timeUntil(deadline, now()); }
  struct [[nodiscard]] RetryPause {
    Scheduler::Wait pause{};
    bool hasSlept = false;

    bool await_ready() const { return pause.await_ready(); }
    auto await_suspend(std::coroutine_handle<> frame) { return pause.await_suspend(frame); }
    bool await_resume() {
      pause.await_resume();
      return hasSlept;
    }
  };
  /// False, with no pause, once the patience has run out. The last try is at the deadline.
  RetryPause retryPause(Duration extra = {}, Where where = Where::current());
  Duration randomUpTo(Duration longest) { return draw({{}, longest}, request_.seed++); }

  /// What the worker believes. Its later calls are at the step that follows from that.
  void note(Kind kind, Where where = Where::current());

  /// The lock's key or znode. A recipe's other names begin with it.
  const std::string& key;
  /// Of the take, such as "w3-17".
  const std::string id;
  /// When its patience ends, or `Time::max()`.
  Time deadline = Time::max();
  CallLayer& calls;
  Redis redis;
  ZooKeeper zk;
  MySql sql;
  Process process;
  Store& store;

 private:
  friend class LockRecipe;

  // sale.cpp
  Task<> sell(std::int64_t token);
  Task<> sellUncommitted(std::int64_t token);
  Task<> readTwice(std::int64_t token);
  Task<> usePermit();

  Request request_;
  /// How many takes this object has been granted.
  std::uint32_t granted_ = 0;
};

/// A recipe that guards the sale with a lock.
class LockRecipe : public Recipe {
 public:
  using Recipe::Recipe;

 protected:
  /// False ends the request: it is turned away, or past its deadline has given up.
  virtual Task<bool> acquire() = 0;
  virtual Task<> release() = 0;

  /// Runs `release` from within `acquire`.
  Task<> releaseAnyway();
  /// For `co_return co_await giveUp()`, where the take may have left something for `withdraw`.
  Task<bool> giveUp();
  virtual Task<> withdraw() { return release(); }
  /// Ends the hold, if there is one, and stops the job. The release still follows.
  void loseLock();
  /// For `co_return granted(token)`, where the grant comes with a number for fencing.
  bool granted(std::int64_t token) {
    // Readers that share the lock would fence each other off.
    const bool shares = reads() && request_.run.lock.sharesReads;
    if (scenario().fencing && request_.take == 0 && !shares) request_.token = token;
    return true;
  }

  /// How often the request has taken this lock, this take included, and the id of the first time.
  std::int64_t depth() const;
  std::string outermostId() const;
  bool isLastTake() const { return request_.take + 1 == request_.takes.size(); }
  /// For a wait that ends by itself at `expected` from now, or with 0 never: no longer than the
  /// patience, nor than the lease of a worker to which the lock may pass meanwhile.
  Duration atMost(Duration expected) const;

 private:
  Task<> serve() final;
  Task<> serveNextTake();

  bool hasGivenUp_ = false;
  bool isHolding_ = false;
};

}  // namespace locklab
