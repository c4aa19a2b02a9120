#include "backends/live/clean.h"

#include "backends/servers/servers.h"
#include "backends/workers/ports.h"
#include "core/run/observer.h"
#include "core/run/run_names.h"
#include "core/scenario/errors.h"

namespace locklab {
namespace {

class Cleaner final : Host {
 public:
  Cleaner(Server server, const Address& address) : server_(server), address_(address) {}
  Cleaner(const Cleaner&) = delete;
  Cleaner& operator=(const Cleaner&) = delete;
  ~Cleaner() override {
    scheduler_.clear();
    connection_.port().close();
  }

  Cleaning clean(const std::function<bool()>& wantsStop) {
    scheduler_.spawn(cleanAll());
    std::uint64_t seen = 0;
    for (Time heardAt = now(); !scheduler_.isIdle() && !wantsStop(); loop_.turn(20ms)) {
      const std::uint64_t latest = connection_.answers();
      if (std::exchange(seen, latest) != latest) heardAt = now();
      if (now() - heardAt > longestSilence)
        throw SystemError(describeOutage(server_, address_, connection_.lastError()));
    }
    return result_;
  }

 private:
  Time now() const override { return EventLoop::now(); }
  void at(Time time, Alarm alarm, std::uint64_t number) override {
    loop_.at(time, [=] { alarm(number); });
  }
  std::unique_ptr<Port> connect(Link link, PortListener& listener) override {
    return openPort(
        loop_, link.server,
        {[this]() -> const Address& { return address_; }, prefixOn(server_, ""), heartbeatGrace},
        listener);
  }

  Task<> cleanAll() {
    const std::vector<std::string> runIds = co_await listRuns(connection_);
    for (const std::string& runId : runIds) {
      if (!isRunId(runId)) continue;
      try {
        const bool isAlive = co_await isRunAlive(runId, connection_);
        if (!isAlive) co_await removeNames(runId, connection_);
        ++(isAlive ? result_.spared : result_.removed);
      } catch (const AccessDenied&) {
        ++result_.spared;
      }
    }
  }

  Server server_;
  const Address& address_;
  EventLoop loop_;
  Scheduler scheduler_{*this};
  Connection connection_{*this, scheduler_, Link{server_}};
  Cleaning result_;
};

}  // namespace

Cleaning cleanServer(Server server, const Address& address,
                     const std::function<bool()>& wantsStop) {
  checkHosts(server, address, wantsStop);
  return Cleaner{server, address}.clean(wantsStop);
}

}  // namespace locklab
