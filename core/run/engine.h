#pragma once

#include "core/runtime/worker.h"

namespace locklab {

/// Where a run's workers live. It only starts, signals and delivers: `Run` makes every decision.
/// All methods may throw SystemError.
class Engine {
 public:
  virtual ~Engine() = default;

  /// The lab's own timers and connections, which run inside `wait`.
  virtual Host& host() = 0;

  /// Makes this moment time 0, and returns it on the hosts' clock. Until then, time stands at 0.
  virtual Time startClock() = 0;
  /// Signals to one worker arrive in order.
  virtual void signal(const Signal& signal) = 0;
  virtual void setExpiry(bool expiry) = 0;
  /// Restarts a server, cuts the replica or fails over. False if there is no such server to hit.
  virtual bool hitServer(FaultKind kind, Server server) = 0;

  /// Lets things happen for at most this long. Returns how long it took.
  virtual Duration wait(Duration longest) = 0;
  /// Fills the empty `events` with the workers' new events and, unless the run is sampled, those of
  /// the ChangeWriter, in order of time. Returns the time up to which they are whole.
  virtual Time deliver(std::vector<Event>& events) = 0;

  /// Ends all workers. Their last events are still delivered. Never throws.
  virtual void halt() = 0;

  /// Real time since time 0.
  virtual Duration wallTime() const = 0;
  /// Whether the server is the user's own, which others may be using.
  virtual bool isShared(Server /*server*/) const { return false; }
  /// If not, nothing needs to be cleared off them.
  virtual bool serversOutliveRun() const { return true; }
  /// Whose ZooKeeper session or MySQL connection this is or was. Only a sampled run asks.
  virtual WorkerId workerOfSession(std::int64_t /*session*/) { return WorkerId::None; }
  /// Names a server that is silent, and says what to do.
  virtual std::string describeOutage(Server server, const std::string& reason) const = 0;
};

}  // namespace locklab
