#include "backends/live/live_lab.h"

#include <fmt/format.h>

#include <random>

#include "backends/live/live_engine.h"
#include "backends/system/interrupts.h"
#include "core/run/run.h"
#include "core/run/validate.h"

namespace locklab {
namespace {

// Not from the seed: two people may run the same scenario on one server.
std::string newRunId() {
  std::random_device random;
  return fmt::format("{:08x}{:04x}", random(), random() & 0xffff);
}

}  // namespace

LiveLab::LiveLab(Addresses named) : servers_(std::move(named)) {
  ignoreBrokenPipes();
  // Before any server starts, since it inherits the limit.
  raiseOpenFileLimit();
}

Report LiveLab::run(const Scenario& scenario, Audience& audience) {
  const LockDesign lock = validate(scenario).lock;
  const std::set<Server> needed{scenario.store, lock.server.value_or(scenario.store)};
  const Addresses addresses = servers_.provide(needed);

  std::vector<std::string> names;
  names.reserve(needed.size());
  for (const Server server : needed) names.push_back(servers_.describe(server));
  const RunHeader header{scenario,
                         lock,
                         "live",
                         newRunId(),
                         fmt::format("{}", fmt::join(names, ", ")),
                         std::string{recipeSource(scenario.recipe)},
                         std::string{requestSource()}};

  LiveEngine engine{header, addresses, servers_, ownFolder() + "/locklab-worker"};
  return play(header, engine, audience);
}

}  // namespace locklab
