#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "backends/feeds/interleaver.h"
#include "backends/live/crew.h"
#include "backends/servers/servers.h"
#include "backends/workers/live_host.h"
#include "core/run/engine.h"

namespace locklab {

/// Whether the lock's servers tell the lab of every change. If not, it has to sample them.
bool hasFeeds(const LockDesign& lock, const Addresses& addresses);

/// Runs workers in real threads and processes, against real servers.
class LiveEngine final : public Engine {
 public:
  LiveEngine(const RunHeader& header, const Addresses& addresses, Servers& servers,
             std::string workerProgram);
  ~LiveEngine() override { halt(); }

  Host& host() override { return host_; }
  Time startClock() override;
  void signal(const Signal& signal) override;
  void setExpiry(bool expiry) override { run_.expiry() = expiry; }
  bool hitServer(FaultKind kind, Server server) override;
  Duration wait(Duration longest) override;
  Time deliver(std::vector<Event>& events) override;
  void halt() override;
  Duration wallTime() const override { return sinceOrigin(EventLoop::now()); }
  bool isShared(Server server) const override { return servers_.isNamed(server); }
  WorkerId workerOfSession(std::int64_t session) override;
  std::string describeOutage(Server server, const std::string& reason) const override {
    return servers_.describeOutage(server, reason);
  }

 private:
  /// A process that has gone, some time after `since`.
  struct Loss {
    std::size_t process;
    Time since;
    Death how;
  };

  Time sinceOrigin(Time time) const { return origin_ ? std::max(time - *origin_, Time{}) : Time{}; }
  bool ownsProcess(WorkerId worker) const;
  void kill(std::size_t process);
  void buryHungUp();
  void noteSessions();
  /// The workers' events alone.
  Time collect(std::vector<Event>& events);
  /// Returns the time up to which the interleaver has all.
  Time readFeeds();
  void addDeaths(const Loss& loss, Time now, std::vector<Event>& events, std::size_t first) const;

  SharedRun run_;
  LiveHost host_{run_};
  Servers& servers_;
  /// Empty if the workers run inside the app.
  std::string workerProgram_;
  /// One for each process; null while it is not running.
  std::vector<std::unique_ptr<Crew>> crews_;

  std::optional<Time> origin_;
  Time allAliveAt_{};
  std::vector<Loss> losses_;
  /// Workers whose process is to be stopped, once they have recorded their pause.
  std::set<WorkerId> toSuspend_;
  std::set<WorkerId> cutOff_;
  std::unordered_map<std::int64_t, WorkerId> sessions_;
  std::map<Server, std::unique_ptr<Feed>> feeds_;
  Interleaver interleaver_;
  std::vector<Event> collected_;
  std::vector<FedChange> fed_;
  /// Events have come since the feeds were last read.
  bool workersHaveActed_ = false;
  bool hasHalted_ = false;
};

}  // namespace locklab
