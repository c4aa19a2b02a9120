#include "backends/live/clean.h"

#include "backends/live/ports.h"
#include "backends/servers/servers.h"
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
    hangUp();
  }

  Cleaning clean(const std::function<bool()>& wantsStop) {
    scheduler_.spawn(cleanAll());
    std::pair<std::string, std::uint64_t> seen;
    for (Time heardAt = now(); !scheduler_.isIdle() && !wantsStop(); loop_.turn(20ms)) {
      const std::pair latest{runId_, connection_->answers()};
      if (std::exchange(seen, latest) != latest) heardAt = now();
      if (now() - heardAt > longestSilence)
        throw SystemError(describeOutage(server_, address_, connection_->lastError()));
    }
    return result_;
  }

 private:
  Time now() const override { return EventLoop::now(); }
  void at(Time time, Alarm alarm, std::uint64_t number) override {
    loop_.at(time, [=] { alarm(number); });
  }
  std::unique_ptr<Port> connect(Link link, PortListener& listener) override {
    return openPort(loop_, link.server,
                    {[this]() -> const Address& { return address_; }, runId_, heartbeatGrace},
                    listener);
  }

  void hangUp() {
    if (connection_) connection_->port().close();
  }

  // A port serves one run's names.
  Task<> turnTo(std::string runId) {
    // Out of the old port's own callback first.
    co_await scheduler_.sleep(0s);
    hangUp();
    runId_ = std::move(runId);
    connection_.emplace(static_cast<Host&>(*this), scheduler_, Link{server_});
  }

  Task<> cleanAll() {
    const Reply listed = co_await connection_->insist({Op::ListRuns});
    for (const std::string& runId : listed.enclosed().runs) {
      if (!isRunId(runId)) continue;
      co_await turnTo(runId);
      try {
        const bool isAlive = (co_await connection_->insist({Op::IsRunAlive})).ok();
        if (!isAlive) co_await removeNames(*connection_, 0);
        ++(isAlive ? result_.spared : result_.removed);
      } catch (const AccessDenied&) {
        ++result_.spared;
      }
    }
  }

  Server server_;
  const Address& address_;
  std::string runId_;
  EventLoop loop_;
  Scheduler scheduler_{*this};
  std::optional<Connection> connection_{std::in_place, static_cast<Host&>(*this), scheduler_,
                                        Link{server_}};
  Cleaning result_;
};

}  // namespace

Cleaning cleanServer(Server server, const Address& address,
                     const std::function<bool()>& wantsStop) {
  checkHosts(server, address, wantsStop);
  return Cleaner{server, address}.clean(wantsStop);
}

}  // namespace locklab
