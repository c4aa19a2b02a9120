#pragma once

#include "core/script/take.h"

namespace locklab::script {

/// One call of a script's function, from its start to its return.
class Strand {
 public:
  /// `step` is that of its calls: acquire, release, or renew for a function of `every`.
  Strand(std::shared_ptr<Take> take, Step step);
  Strand(const Strand&) = delete;
  Strand& operator=(const Strand&) = delete;
  ~Strand() { interpreter_.giveBack(thread_); }

  /// Push the function and its arguments onto this. After `run` it has the results.
  lua_State* thread() const { return thread_; }
  /// False if the take ended first. Throws InputError.
  Task<bool> run(int arguments);

 private:
  bool isAside() const { return step_ == Step::Renew; }
  void doDeeds();
  Call callFor(Wish& wish);
  /// These return how many results they have pushed.
  int pushResults(const Wish& wish, const Reply& reply);
  int pushZnode(const ZkRequest& request, const Reply& reply, std::int32_t line);
  Task<int> session();
  Task<int> wait(Wish wish);
  Scheduler::Park sleep(Sleep kind, const Wish& wish);
  /// Whether the script stands just where it stood at its last pause.
  bool pause();
  void countCall(std::int32_t line);

  std::shared_ptr<Take> take_;
  CallLayer& calls_;
  Interpreter& interpreter_;
  lua_State* thread_;
  Step step_;
  /// Since its last pause.
  std::int64_t callsInARow_ = 0;
  Time firstCallAt_{};
  /// Its position is taken at two pauses in a row, now and then.
  Time nextLookAt_;
  std::optional<std::uint64_t> lastPosition_;
  bool repeatsItself_ = false;
};

}  // namespace locklab::script
