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
  /// Returns how many pauses ago the script stood just where it stands now; 0 if that is not known.
  std::int32_t pause();
  void countCall(std::int32_t line);

  std::shared_ptr<Take> take_;
  CallLayer& calls_;
  Interpreter& interpreter_;
  lua_State* thread_;
  Step step_;
  /// Since its last pause.
  std::int64_t callsInARow_ = 0;
  Time firstCallAt_{};
  /// Where it stood when the lab asked, and how many pauses it has made since.
  std::optional<std::uint64_t> position_;
  std::int32_t pausesSince_ = 0;
};

}  // namespace locklab::script
