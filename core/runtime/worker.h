#pragma once

#include "core/runtime/recipe.h"

namespace locklab {

/// What the lab can tell a worker. A plain value, since it may cross to another process.
struct Signal {
  enum class Type : std::uint8_t {
    Connect,  ///< Begin a life.
    Go,       ///< value: the requests already settled; origin: time 0 on the host's clock.
    Pause,    ///< value: 1 if SIGSTOP will follow.
    Resume,
    Kill,
    Proceed,
    Probe,  ///< value: the round.
    SetCondition,
    LoseRequest,  ///< value: the Step.
    LoseReply,
    Disconnect,
    Abandon,
    TakePosition,
    AdvanceClock,  ///< These three are for moves. value: ms.
    EndPatience,
    RunFree,
    KillProcess,  ///< For the engine alone.
  };

  Type type{};
  WorkerId worker = WorkerId::None;
  std::int32_t value = 0;
  Time origin{};
  /// For Go and SetCondition.
  Condition condition{};
  /// For Go.
  bool followsMoves = false;
};

/// One buyer. It makes its requests with a recipe, and can be paused, killed and started again.
class Worker {
 public:
  Worker(WorkerId id, const RunHeader& run, RecipeFactory makeRecipe, WorkerHost& host,
         WorkerMemory& memory);
  ~Worker() { scheduler_.clear(); }

  /// Call it from the host's loop, never from inside the worker.
  void signal(const Signal& signal);
  /// Ends the worker politely and records nothing, at the end of a run.
  void close();
  /// Stops it where it stands, and records nothing of that.
  void freeze() { scheduler_.pause(); }
  const Scheduler& scheduler() const { return scheduler_; }

 private:
  Task<> live();
  Task<> serveRequest();
  void pauseLinks(bool paused);
  void die(Death death, std::string_view how = {});
  void abandon();
  /// The id of the latest request. Each takes as many serials as it has takes.
  RequestId request() const {
    return {id_, memory_.serial + 1 - static_cast<std::uint32_t>(takes_.size())};
  }
  std::uint64_t seedFor(Draw purpose) const {
    return run_.scenario.seedOf(purpose, id_, request().serial);
  }
  Time sinceStart() const { return host_.now() - go_.origin; }
  void endLife();

  WorkerId id_;
  const RunHeader& run_;
  const Workload& workload_;
  std::vector<LockId> takes_;
  RecipeFactory makeRecipe_;
  WorkerHost& host_;
  WorkerMemory& memory_;
  Scheduler scheduler_{host_};
  Latch barrier_{scheduler_};
  Signal go_;
  bool joined_ = false;
  bool isInARequest_ = false;
  /// There while the worker lives.
  std::optional<CallLayer> calls_;
  /// Those that it had behind a partition when it died. Their servers hear nothing until it heals.
  std::list<Connection> stranded_;
};

}  // namespace locklab
