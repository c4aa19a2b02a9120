#include "backends/live/live_lab.h"

#include <fmt/format.h>

#include <random>

#include "backends/live/live_engine.h"
#include "backends/system/interrupts.h"
#include "core/run/run.h"
#include "core/scenario/errors.h"
#include "core/scenario/keys.h"

namespace locklab {
namespace {

// Not from the seed: two people may run the same scenario on one server.
std::string newRunId() {
  std::random_device random;
  return fmt::format("{:08x}{:04x}", random(), random() & 0xffff);
}

class Unseen final : public Audience {
 public:
  explicit Unseen(const std::function<bool()>& wantsStop) : wantsStop_(wantsStop) {}

  void begin(const RunHeader& /*header*/) override {}
  void show(std::span<const Event> /*events*/, Time /*now*/) override {}
  bool wantsStop() override { return wantsStop_(); }

 private:
  const std::function<bool()>& wantsStop_;
};

}  // namespace

LiveLab::LiveLab(NamedServers named) : servers_(std::move(named)) {
  ignoreBrokenPipes();
  // Before any server starts, since it inherits the limit.
  raiseOpenFileLimit();
}

Report LiveLab::run(const Scenario& scenario, Audience& audience) {
  RunHeader header = headerFor(scenario, "live", newRunId());
  if (scenario.workerCount > mostLiveWorkers) {
    refuse(scenario.origins, "workers.count",
           Error::tr("a live run has at most {} workers. The simulator has up to {}.",
                     mostLiveWorkers, mostWorkers));
  }
  if (recipeOf(scenario).needsADriversCommand() && trimmed(scenario.driver).empty())
    refuse(scenario.origins, "recipe",
           Error::tr("{} needs the command of your driver, which no file can give. Pass --driver "
                     "\"COMMAND\", or type it in the window.",
                     inQuotes(scenario.recipe)));
  const Addresses addresses = servers_.provide(header.scenario, header.lock, audience.canClick(),
                                               [&] { return audience.wantsStop(); });
  header.servers = servers_.description();
  header.isSampled = !hasFeeds(header.lock, addresses) && header.lock.server;

  LiveEngine engine{header, addresses, servers_, ownFolder() + "/locklab-worker"};
  Report report = play(header, engine, audience);
  servers_.endRun();
  return report;
}

std::string LiveLab::tryServer(Server server, const std::function<bool()>& wantsStop) {
  // Of each server's recipes, the one that needs the most permissions.
  const char* recipe = server == Server::Redis       ? "redis-watchdog"
                       : server == Server::ZooKeeper ? "zk-ordered"
                                                     : "mysql-table";
  Unseen audience{wantsStop};
  run({.recipe = recipe, .store = server, .timeLimit = 2s, .workerCount = 2, .work = {10ms, 10ms}},
      audience);
  return servers_.description();
}

std::string LiveLab::tryLibrary(const RecipeInfo& library, const std::function<bool()>& wantsStop) {
  Unseen audience{wantsStop};
  return run({.recipe = std::string{library.name},
              .store = *library.lock.server,
              .workerCount = 1,
              .work = {}},
             audience)
      .library;
}

}  // namespace locklab
