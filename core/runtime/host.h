#pragma once

#include <functional>
#include <memory>

#include "core/history/names.h"
#include "core/protocol/command_text.h"
#include "core/runtime/port.h"

namespace locklab {

class CallLayer;
class Driver;

/// What a connection is to, and for.
struct Link {
  enum class Use : std::uint8_t { Lock, Stock, Channel, Process, Renewal };

  Server server{};
  Use use = Use::Lock;
  /// None for the lab's own.
  WorkerId worker = WorkerId::None;
};

/// A method that takes one number. Unlike a std::function it travels in two registers, which
/// matters for the several timers of each simulated call.
struct Alarm {
  template <auto Method, class Object>
  static Alarm of(Object* object) {
    return {[](void* self, std::uint64_t number) { (static_cast<Object*>(self)->*Method)(number); },
            object};
  }
  void operator()(std::uint64_t number) const { call(object, number); }

  void (*call)(void*, std::uint64_t);
  void* object;
};

/// What an engine gives to the code that runs in it: a clock, timers and connections.
class Host {
 public:
  virtual ~Host() = default;

  /// A clock that all of an engine's hosts share. Its origin is not the run's time 0.
  virtual Time now() const = 0;
  /// Alarms that are due together ring in the order in which they were set.
  virtual void at(Time time, Alarm alarm, std::uint64_t number) = 0;

  /// A link for `Use::Process` has no server: it is to the mutex and latch of the worker's process.
  virtual std::unique_ptr<Port> connect(Link link, PortListener& listener) = 0;
};

class WorkerHost : public Host {
 public:
  WorkerHost(const RunHeader& run, bool wantsTexts);

  /// Stamps the event, and returns once a crash can no longer lose it.
  virtual void record(const Event& event, const Wording& wording) = 0;
  /// The present value of lock.expiry.
  virtual bool expiry() const = 0;
  /// What to add to `now` for the time since 1970.
  virtual Duration epoch() const = 0;
  /// 0 where workers are not real.
  virtual std::int32_t processId() const = 0;

  /// Null unless the lock is a library's. See `Driver::OnExit`.
  virtual std::unique_ptr<Driver> launchDriver(
      WorkerId id, CallLayer& calls, const std::function<void(const std::string&)>& onExit);

  /// The locks of the worker's takes, in order.
  std::vector<LockId> takesOf(WorkerId id) const;

  const FullNames names;
  /// By worker.
  const std::vector<Workload> workloads;
  const Duration shortestTtl;
  /// If not, nobody will read the events' texts, and they need not be made.
  const bool keepsTexts;
  const bool isForeign;
  CommandText text;

 private:
  std::map<std::string_view, LockId> locksByName_;
};

}  // namespace locklab
