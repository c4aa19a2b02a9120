#pragma once

#include <functional>
#include <memory>
#include <set>

#include "core/runtime/call_layer.h"
#include "core/script/interpreter.h"

namespace locklab::script {

class Take;

/// What a script keeps for one life of its worker.
struct Life {
  /// The one that the worker has, or else a new one.
  static std::shared_ptr<Life> of(CallLayer& calls, const Scenario& scenario, RequestId first);

  Life(CallLayer& calls, const Scenario& scenario, RequestId first);

  Interpreter interpreter;
  bool readsServersClock;
  /// The set of the run's keys on Redis.
  std::string keyList;
  /// Those that have begun and not ended.
  std::vector<Take*> takes;
};

/// What `acquire`, `release` and the functions of `every` share in one take.
class Take {
 public:
  Take(std::shared_ptr<Life> owner, CallLayer& layer, std::string_view lockKey);
  Take(const Take&) = delete;
  Take& operator=(const Take&) = delete;
  ~Take();

  /// Keeps the notification if it is for this take.
  void offer(const Notice& notice);
  /// Sleeps until the time, the take's end or, if it listens, a notification.
  Scheduler::Park sleepUntil(Time time, bool listens);
  /// Stops its repetitions, and returns the channels that no other take needs.
  std::vector<std::string> end();
  bool hasEnded() const { return hasEnded_; }

  const std::shared_ptr<Life> life;
  CallLayer& calls;
  const std::string_view key;
  /// References into Lua's registry: its `lock` table, then the functions of `every`.
  std::vector<int> references;
  std::function<void()> onLost;
  std::vector<Notice> inbox;
  /// The znodes that it has watched, and the channels that it has subscribed to.
  std::set<std::string> names;

 private:
  struct Sleeper {
    Ticket ticket;
    Time until;
    bool listens;
  };

  std::vector<Sleeper> sleepers_;
  bool hasEnded_ = false;
};

}  // namespace locklab::script
